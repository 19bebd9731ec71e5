// The tray: one dialog for every form that a control opens. It lies outside the live screen.
(() => {
  const tray = document.getElementById("tray");
  if (!tray) return;
  let previews = 0;
  let drawnAt;

  const form = () => tray.querySelector("form");
  const texts = () => [...tray.querySelectorAll("textarea[name], input[type=text][name]:not([name$=faces])")];
  const draftKey = () => `draft:${form()?.getAttribute("hx-post")}`;
  const pad = (number) => String(number).padStart(2, "0");

  function open(html) {
    previews += 1;
    drawnAt = document.body.dataset.seq;
    tray.innerHTML = html;
    const draft = drafts.get(draftKey()) ?? {};
    for (const field of texts()) field.value = draft[field.name] ?? field.value;
    for (const field of tray.querySelectorAll("[data-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
    for (const field of tray.querySelectorAll("[data-moment]")) {
      const at = new Date(field.dataset.moment);
      field.value = `${at.getFullYear()}-${pad(at.getMonth() + 1)}-${pad(at.getDate())}T${pad(at.getHours())}:${pad(at.getMinutes())}`;
    }
    htmx.process(tray);
    document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = false));
    if (!tray.open) tray.showModal();
    (tray.querySelector("[autofocus]") ?? tray.querySelector("h2")).focus();
    document.dispatchEvent(new CustomEvent("tableside:drawn"));
  }

  async function preview() {
    const asked = (previews += 1);
    const query = new URLSearchParams(new FormData(form()));
    const response = await fetch(`${form().getAttribute("hx-post")}?${query}`).catch(() => null);
    const text = response?.ok && !response.redirected && (await response.text());
    if (text && asked === previews && tray.open) await htmx.swap({ text, target: form(), sourceElement: form(), swap: "outerMorph" });
  }

  // A friend's die or point may arrive while the tray is open.
  document.addEventListener("tableside:drawn", () => {
    if (drawnAt === document.body.dataset.seq) return;
    drawnAt = document.body.dataset.seq;
    if (form()?.matches("[data-previews]:not(:has(.refusal, [aria-busy]))")) preview();
  });

  // A form that is answered with itself, as a preview, is morphed, so that a chosen file stays.
  document.addEventListener("tableside:tray", async ({ target, detail }) => {
    if (target !== form()) return open(detail.html);
    await htmx.swap({ text: detail.html, target, sourceElement: target, swap: "outerMorph" });
    tray.querySelector(".tray-body").lastElementChild.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("tableside:done", ({ detail: { control } }) => {
    control.closest(".menu")?.removeAttribute("open");
    if (control.matches("form:not([data-saves])")) control.reset();
    if (!tray.contains(control)) return;
    drafts.drop(draftKey());
    tray.close();
  });

  tray.addEventListener("input", ({ target }) => {
    if (target.matches("input:not([type=radio], [type=checkbox]), textarea")) target.setAttribute("hx-morph-skip", "");
    if (texts().includes(target)) drafts.keep(draftKey(), Object.fromEntries(texts().map((field) => [field.name, field.value])));
    if (form()?.matches("[data-previews]") && target.type !== "text") preview();
  });

  tray.addEventListener("click", ({ target }) => {
    if (target === tray || target.closest("[data-closes]")) tray.close();
  });
  tray.addEventListener("close", () => tray.open || tray.replaceChildren());
})();
