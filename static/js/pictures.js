// Pictures: dropping or pasting one, and enlarging one.
(() => {
  const enlarged = document.getElementById("enlarged");
  if (!enlarged) return;
  const MAX_BYTES = 40 * 1024 * 1024;
  const PLACES = "[data-takes-picture], .picture";

  const inputIn = (place) => place?.querySelector("[data-picture] input");
  const mark = (place) => {
    document.querySelector(".takes-drop")?.classList.remove("takes-drop");
    place?.classList.add("takes-drop");
  };

  // The nearest place around one of these elements that takes a picture, or else the page's only one.
  function placeFor(...elements) {
    const only = document.querySelectorAll("[data-picture]");
    const places = [...elements, only.length === 1 && only[0]].map((element) => element?.closest?.("[data-takes-picture]") ?? element?.closest?.(PLACES));
    return places.find(inputIn);
  }

  function send(place, files) {
    const chosen = new DataTransfer();
    chosen.items.add(files[0]);
    inputIn(place).files = chosen.files;
    inputIn(place).dispatchEvent(new Event("change", { bubbles: true }));
  }

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files") || event.target.matches?.("[type=file]")) return;
    // Dropped beside its mark, a file would otherwise replace the page.
    event.preventDefault();
    mark(placeFor(event.target));
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || mark());
  document.addEventListener("drop", (event) => {
    mark();
    if (!event.dataTransfer.files.length || event.target.matches?.("[type=file]")) return;
    event.preventDefault();
    const place = placeFor(event.target);
    if (place) send(place, event.dataTransfer.files);
  });

  document.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // Words copied from a document come with a picture of themselves.
    if (!files.length || (types.includes("text/plain") && event.target.matches?.("input, textarea"))) return;
    const place = placeFor(event.target, document.querySelector(`:is(${PLACES}):hover`));
    if (!place) return;
    event.preventDefault();
    send(place, files);
  });

  // Refused here too, to spare a long upload that would be refused anyway.
  document.addEventListener("change", (event) => {
    const input = event.target;
    if (!input.matches("[data-picture] input") || input.files[0]?.size <= MAX_BYTES) return;
    event.stopPropagation();
    if (input.files.length) input.dispatchEvent(new CustomEvent("tableside:refuse", { bubbles: true, detail: words("hugePicture") }));
    input.value = "";
  }, true);
  // So that choosing the same file again is a change.
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.sourceElement.matches("[data-picture]")) ctx.sourceElement.reset();
  });
  document.addEventListener("change", ({ target }) => target.closest(".picture .menu")?.removeAttribute("open"));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-enlarges]");
    if (!link) return;
    event.preventDefault();
    enlarged.querySelector("img")?.remove();
    enlarged.append(Object.assign(new Image(), { src: link.href, alt: link.querySelector("img")?.alt || enlarged.ariaLabel }));
    enlarged.showModal();
  });

  enlarged.addEventListener("click", ({ target, clientX, clientY }) => {
    if (!target.matches("img")) return;
    target.classList.toggle("whole");
    enlarged.scrollTo(((enlarged.scrollWidth - innerWidth) * clientX) / innerWidth, ((enlarged.scrollHeight - innerHeight) * clientY) / innerHeight);
  });

  // A picture that is taken back goes from here too.
  document.addEventListener("tableside:drawn", () => {
    const source = enlarged.open && enlarged.querySelector("img").src;
    if (source && ![...document.querySelectorAll("[data-enlarges]")].some((link) => link.href === source)) enlarged.close();
  });
})();
