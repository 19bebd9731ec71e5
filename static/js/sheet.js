// The sheet: a part shows its fields only while it is being edited, and scrolling changes nothing.
(() => {
  const SETTLED = 200;

  // Updates leave this attribute alone, so an open part stays open.
  function edit(part, editing) {
    part.toggleAttribute("data-editing", editing);
    part.querySelector(".edits").scrollIntoView({ block: "nearest" });
    // Whoever adds an empty part wants to type in it.
    if (editing && part.matches(".vacant")) part.querySelector(".editor :is(textarea, [type=text])")?.focus();
  }

  function reveal(element) {
    element.closest(".sheet-part")?.toggleAttribute("data-editing", true);
    element.closest("details")?.toggleAttribute("open", true);
  }

  document.addEventListener("click", ({ target }) => {
    const part = target.closest("[data-edits]")?.closest(".sheet-part");
    if (part) edit(part, !part.hasAttribute("data-editing"));
    const wanted = target.closest("[data-reveals]");
    if (wanted) reveal(document.getElementById(wanted.dataset.reveals));
  }, true);

  // Text that wasn't saved must not be out of sight.
  document.addEventListener("tableside:refused", ({ target }) => target.matches?.("form[data-saves]") && reveal(target));

  // A finger that lands while the page still glides means to stop it.
  let gliding, stray;
  function glide() {
    clearTimeout(gliding);
    gliding = setTimeout(() => (gliding = undefined), SETTLED);
  }
  addEventListener("touchmove", () => addEventListener("scroll", glide, { once: true }), { passive: true });
  addEventListener("touchcancel", () => removeEventListener("scroll", glide));
  addEventListener("touchend", () => removeEventListener("scroll", glide));
  addEventListener("scroll", () => gliding && glide());
  addEventListener("pointerdown", ({ pointerType }) => (stray = pointerType === "touch" && Boolean(gliding)), true);
  addEventListener("click", (event) => {
    if (stray && event.target.closest(".parts")) event.stopPropagation(), event.preventDefault();
    stray = false;
  }, true);
})();
