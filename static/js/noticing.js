// The tab's title and icon say when something waits on this person.
(() => {
  if (!document.querySelector("[data-on-you]") || document.querySelector("[data-looks-as]")) return;

  const icon = document.querySelector("link[rel=icon]");
  const plain = { title: document.title, icon: icon.getAttribute("href") };
  const { markedIcon } = document.querySelector("[data-marked-icon]").dataset;
  const recall = (list) => device.get(list) ?? [];
  const remember = (list, keys) => device.keep(list, [...new Set([...recall(list), ...keys])].slice(-50));

  // A handout asks for no answer, so it waits only until it has been in front of them.
  function waiting() {
    const marks = new Map([...document.querySelectorAll("[data-on-you] data")].map((mark) => [mark.value, mark.dataset.label]));
    const handout = document.querySelector("[data-handout]")?.id;
    if (handout && !recall("seen").includes(handout)) marks.set(handout, words("handout"));
    return marks;
  }

  let known = [...waiting().keys()];

  function chimeForNew(keys) {
    const fresh = keys.filter((key) => !known.includes(key) && !recall("chimed").includes(key));
    // One that is dealt with can come back, by an undo.
    const gone = known.filter((key) => !keys.includes(key));
    known = keys;
    if (gone.length) device.keep("chimed", recall("chimed").filter((key) => !gone.includes(key)));
    if (fresh.length && !document.dispatchEvent(new CustomEvent("tableside:chime", { cancelable: true }))) remember("chimed", fresh);
  }

  function draw() {
    chimeForNew([...waiting().keys()]);
    const handout = document.querySelector("[data-handout]")?.id;
    if (waiting().has(handout) && !document.hidden && document.hasFocus()) remember("seen", [handout]);
    const [label] = waiting().values();
    document.title = label ? `● ${label} · ${plain.title}` : plain.title;
    const href = label ? markedIcon : plain.icon;
    if (icon.getAttribute("href") !== href) icon.href = href;
  }

  // A restored backup gives its ids out again.
  document.addEventListener("tableside:restored", () => ["seen", "chimed"].forEach((list) => device.keep(list, [])));
  for (const event of ["tableside:drawn", "visibilitychange", "pointerdown"]) document.addEventListener(event, draw);
  for (const event of ["focus", "storage"]) addEventListener(event, draw);
  draw();
})();
