// Text boxes grow with their text and print whole, in browsers that have no `field-sizing`.
(() => {
  if (CSS.supports("field-sizing", "content")) return;
  const fitted = new WeakMap();
  const areas = () => document.querySelectorAll("textarea");
  const watcher = new ResizeObserver(fitSoon);
  let watched = new Set();
  let frame;

  function fit(area) {
    const shape = `${area.offsetWidth} ${area.value}`;
    if (!area.offsetWidth || (area.style.height && fitted.get(area) === shape)) return;
    fitted.set(area, shape);
    // The margin holds its place while it is measured, or the page would scroll.
    const { scrollTop, offsetHeight, style } = area;
    Object.assign(style, { marginBottom: `${offsetHeight}px`, height: "0", overflowY: "hidden" });
    const height = area.scrollHeight + area.offsetHeight - area.clientHeight;
    Object.assign(style, { marginBottom: "", height: `${height + 1}px`, overflowY: "" });
    area.scrollTop = scrollTop;
  }

  // A box is watched because it has no width until its part, tab or tray is opened.
  function fitAll() {
    const present = new Set(areas());
    for (const area of watched) if (!present.has(area)) watcher.unobserve(area);
    for (const area of present) if (!watched.has(area)) watcher.observe(area);
    watched = present;
    present.forEach(fit);
  }

  function fitSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fitAll);
  }

  for (const name of ["input", "reset", "click", "load", "htmx:after:swap", "tableside:drawn"]) addEventListener(name, fitSoon, true);
  fitAll();

  // Paper has another width, which can't be measured from here, so plain text takes each box's place.
  function addCopies() {
    for (const area of document.querySelectorAll("textarea:not(:has(+ .printed-text))")) {
      area.after(Object.assign(document.createElement("div"), { className: "printed-text", textContent: area.value }));
    }
  }

  // A live update may come while the print dialog is open, and take the copies away.
  const updates = new MutationObserver(addCopies);
  addEventListener("beforeprint", () => {
    addCopies();
    updates.observe(document.body, { childList: true, subtree: true });
  });
  addEventListener("afterprint", () => {
    updates.disconnect();
    document.querySelectorAll(".printed-text").forEach((copy) => copy.remove());
  });
})();
