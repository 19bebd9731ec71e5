// Reordering scenes, by dragging a handle or by the arrow keys on it.
(() => {
  const nightOf = (element) => element.closest("[data-night]");
  const scenesOf = (night) => [...night.querySelectorAll("[data-scene]")];
  let dragged, held;

  function place(scene, night, before) {
    const form = document.getElementById("place-scene");
    form.elements.scene.value = scene.dataset.scene;
    form.elements.session.value = night.dataset.night;
    form.elements.before.value = before?.dataset.scene ?? "";
    form.requestSubmit();
  }

  // The night under the pointer, and the first of its scenes whose middle lies below it.
  function target({ clientY }) {
    const nights = [...document.querySelectorAll("[data-night]")];
    const night = nights.findLast((each) => each.getBoundingClientRect().top < clientY) ?? nights[0];
    const isBelow = (scene) => { const { top, height } = scene.getBoundingClientRect(); return top + height / 2 > clientY; };
    return [night, scenesOf(night).find((scene) => scene !== dragged && isBelow(scene))];
  }

  const unmark = () => document.querySelectorAll(".drop-before").forEach((each) => each.classList.remove("drop-before"));

  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("[data-drags]")) return;
    dragged = event.target.closest("[data-scene]");
    dragged.classList.add("dragged");
  });

  document.addEventListener("pointermove", (event) => {
    if (!dragged) return;
    const [night, before] = target(event);
    unmark();
    (before ?? night.lastElementChild).classList.add("drop-before");
    if (event.clientY < 90 || event.clientY > innerHeight - 50) scrollBy(0, event.clientY < 90 ? -16 : 16);
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    document.addEventListener(ending, (event) => {
      if (!dragged) return;
      if (ending === "pointerup" && document.querySelector(".drop-before")) place(dragged, ...target(event));
      unmark();
      dragged.classList.remove("dragged");
      dragged = undefined;
    });
  }

  document.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !event.target.matches("[data-drags]")) return;
    event.preventDefault();
    const scene = event.target.closest("[data-scene]");
    const nights = [...document.querySelectorAll("[data-night]")];
    const [night, scenes] = [nightOf(scene), scenesOf(nightOf(scene))];
    const to = scenes.indexOf(scene) + step;
    const other = nights[nights.indexOf(night) + step];
    held = event.target.id;
    if (scenes[to]) place(scene, night, scenes[step > 0 ? to + 1 : to]);
    else if (other) place(scene, other, step > 0 ? scenesOf(other)[0] : undefined);
  });

  document.addEventListener("tableside:drawn", () => {
    document.getElementById(held)?.focus();
    held = undefined;
  });
})();
