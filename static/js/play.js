// The Play tab: the aim of the next roll, and what waits on the player.
(() => {
  const aim = () => document.querySelector("form.aim");
  let last = aim()?.dataset.last;
  const asked = new Set();

  // Boxes rather than radio buttons, so that a second tap aims at nothing.
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-alone]")) return;
    for (const other of aim().querySelectorAll("[data-alone]")) other.checked = other === target && target.checked;
  });

  document.addEventListener("tableside:done", ({ detail: { control } }) => {
    if (!control.matches("[hx-include], [data-previews]")) return;
    aim()?.querySelectorAll("[data-once]").forEach((box) => (box.checked = false));
  });

  // The server remembers what the last roll was aimed at, even one made from the tray.
  function followAim() {
    if (aim()?.dataset.last === last) return;
    last = aim()?.dataset.last;
    aim()?.querySelectorAll("[data-alone]").forEach((box) => (box.checked = box.defaultChecked));
  }

  function showWhatWaits() {
    const waiting = [...document.querySelectorAll(".prompt.urgent")];
    const fresh = waiting.find((prompt) => !asked.has(prompt.id));
    asked.clear();
    waiting.forEach((prompt) => asked.add(prompt.id));
    if (!fresh || document.activeElement.matches("textarea, input[type=text]")) return;
    if (!fresh.getClientRects().length) document.querySelector(".tabs [data-show=play]").click();
    fresh.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("tableside:drawn", () => { followAim(); showWhatWaits(); });
  aim()?.querySelector(":checked")?.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
})();
