// What the GM shows. It opens by itself, but never over a roll in hand or something being typed.
(() => {
  const BUSY = "#tray[open], #calls button, #latest .offers button, [aria-busy=true], :is(textarea, [type=text]):focus";
  const current = () => document.querySelector("[data-handout]");
  const isBusy = () => document.querySelector(BUSY);
  // One that was there as the page loaded, or that comes back from under a later one, is old news.
  const met = new Set([current()?.id]);
  let opened, touched = 0;

  function draw() {
    const handout = current();
    if (isBusy() || !handout) opened?.close();
    if (!handout) return;
    if (drafts.get(handout.id)) handout.dataset.state = "away";
    if (met.has(handout.id)) return;
    met.add(handout.id);
    // It speaks for itself, and the toast that tells of it could lie over a roll.
    document.getElementById("toast").classList.add("visually-hidden");
    if (isBusy() || Date.now() - touched < 1500 || handout.dataset.state) return;
    handout.querySelector(".opens").click();
    opened = document.querySelector("dialog[open]");
    opened.addEventListener("close", () => (opened = null), { once: true });
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-unfolds]")) current().querySelector("dialog").showModal();
    if (target.matches("[data-handout] > dialog")) target.close();
    if (!target.closest("[data-dismisses]")) return;
    drafts.keep(current().id, true);
    current().dataset.state = "away";
  });
  document.addEventListener("pointerdown", () => (touched = Date.now()));
  document.addEventListener("tableside:drawn", draw);
  draw();
})();
