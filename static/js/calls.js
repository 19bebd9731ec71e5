// While a GM asks for a stat or an Ability, its own button makes that roll.
(() => {
  const callFor = (button) => document.querySelector(`#calls [data-answers="${button.getAttribute("hx-post")}"]`);

  // It captures, so that the request is signed as what it has become.
  document.addEventListener("htmx:config:request", ({ detail: { ctx: { sourceElement, request } } }) => {
    const call = callFor(sourceElement);
    if (!call) return;
    const asked = JSON.parse(call.getAttribute("hx-vals"));
    request.action = call.getAttribute("hx-post");
    // The aim stays picked from the last roll, so it counts only for an Attack, whose Target a GM can't name.
    request.body.delete("pool");
    if (asked.kind !== "attack") request.body.delete("victim");
    // What the player has ticked goes along, but a thorn that both have named is one thorn.
    for (const [name, value] of Object.entries(asked)) request.body.set(name, value);
  }, true);

  function markScores() {
    for (const button of document.querySelectorAll("button.score")) button.toggleAttribute("data-called", Boolean(callFor(button)));
  }

  document.addEventListener("tableside:drawn", markScores);
  markScores();
})();
