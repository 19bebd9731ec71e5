// Completing a [[link]] as it is typed, and fetching a sheet's mentions once they are in view.
(() => {
  const PAUSE = 120;
  const REFRESH = 3000;
  let field, list, timer;
  let asked = 0;

  const options = () => [...list.children];
  const chosen = () => list.querySelector("[aria-selected=true]");

  // What stands between an open [[ and the caret.
  const typedIn = (area) => area.value.slice(0, area.selectionStart).match(/\[\[([^[\]|\n]{0,120})$/)?.[1];

  function close() {
    asked += 1;
    clearTimeout(timer);
    list?.remove();
    for (const name of ["aria-controls", "aria-activedescendant"]) field?.removeAttribute(name);
    list = field = null;
  }

  function choose(option) {
    for (const each of options()) each.setAttribute("aria-selected", each === option);
    field.setAttribute("aria-controls", list.id);
    field.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  // The top and the bottom of the caret's line, measured on an unseen copy of the field.
  function caretLine() {
    const [copy, caret] = ["div", "span"].map((tag) => document.createElement(tag));
    const { font, padding, lineHeight } = getComputedStyle(field);
    Object.assign(copy.style, { font, padding, lineHeight, position: "fixed", visibility: "hidden", boxSizing: "border-box" });
    Object.assign(copy.style, { width: `${field.clientWidth}px`, whiteSpace: "pre-wrap", overflowWrap: "break-word" });
    caret.textContent = "|";
    copy.append(field.value.slice(0, field.selectionStart), caret);
    document.body.append(copy);
    const top = field.getBoundingClientRect().top + caret.offsetTop - field.scrollTop;
    const bottom = top + caret.offsetHeight;
    copy.remove();
    return [top - 4, bottom + 4];
  }

  // Beside the caret, on the side that a phone's keyboard leaves more of.
  function place() {
    if (!list) return;
    const [top, bottom] = caretLine();
    const { left, width } = field.getBoundingClientRect();
    const above = top - visualViewport.offsetTop;
    const below = visualViewport.offsetTop + visualViewport.height - bottom;
    const drops = below > Math.min(above, list.scrollHeight);
    Object.assign(list.style, { left: `${left}px`, width: `${Math.min(width, 420)}px`, maxHeight: `${(drops ? below : above) - 4}px` });
    list.style.top = `${drops ? bottom : top - list.offsetHeight}px`;
  }

  async function offer(area) {
    const typed = typedIn(area);
    if (typed === undefined) return close();
    clearTimeout(timer);
    const turn = (asked += 1);
    const html = await fetchText(`${document.getElementById("screen").dataset.names}?${new URLSearchParams({ q: typed })}`);
    if (turn !== asked || typed !== typedIn(area) || document.activeElement !== area) return;
    close();
    const fresh = html && parseHTML(html).body.firstElementChild;
    if (!fresh?.children.length) return;
    [field, list] = [area, fresh];
    list.dataset.typed = typed;
    // Outside the live screen, so that an update leaves it be.
    (area.closest("dialog") ?? document.querySelector("main")).append(list);
    place();
    choose(list.firstElementChild);
  }

  function take(option) {
    const area = field;
    const rest = area.value.slice(area.selectionStart).match(/^[^[\]|\n]*(\]\]|\|(?=[^[\]\n]*\]\]))/);
    const name = option.dataset.name.replace(/[[\]|]/g, " ").trim();
    const [start, end] = [area.selectionStart - typedIn(area).length, area.selectionStart + (rest?.[0].length ?? 0)];
    close();
    area.setRangeText(name + (rest?.[1] ?? "]]"), start, end, "end");
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-links]")) return;
    if (typedIn(target) === undefined) return close();
    clearTimeout(timer);
    timer = setTimeout(() => offer(target), PAUSE);
  });

  document.addEventListener("keydown", async (event) => {
    if (!list || event.target !== field || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const takes = ["Enter", "Tab"].includes(event.key) && !event.shiftKey;
    if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return close();
    if (!step && !takes && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (step) return choose(options().at((options().indexOf(chosen()) + step) % options().length));
    if (!takes) return close();
    // A quick typist is ahead of the list.
    if (list.dataset.typed !== typedIn(field)) await offer(field);
    if (list) take(chosen());
  }, true);

  // The field keeps its focus, and a phone its keyboard.
  document.addEventListener("mousedown", (event) => list?.contains(event.target) && event.preventDefault());
  document.addEventListener("click", ({ target }) => {
    const option = list?.contains(target) && target.closest("[role=option]");
    if (option && typedIn(field) !== undefined) take(option);
    else if (list) close();
  });
  document.addEventListener("focusout", ({ target }) => target === field && close());
  document.addEventListener("scroll", ({ target }) => target !== list && place(), true);
  visualViewport.addEventListener("resize", place);

  const inView = new Set();
  let refresh;
  async function fill(holder) {
    const html = await fetchText(holder.dataset.mentions);
    if (html !== null && holder.drawn !== html) holder.innerHTML = holder.drawn = html;
  }
  const watcher = new IntersectionObserver((seen) => {
    for (const { target, isIntersecting } of seen) {
      if (isIntersecting) fill(target), inView.add(target);
      else inView.delete(target);
    }
  }, { rootMargin: "200px" });
  const watch = () => document.querySelectorAll("[data-mentions]").forEach((holder) => watcher.observe(holder));
  watch();

  document.addEventListener("tableside:drawn", () => {
    watch();
    refresh ??= setTimeout(() => (inView.forEach(fill), (refresh = null)), REFRESH);
    if (!list) return;
    if (field.isConnected) choose(chosen()), place();
    else close();
  });
})();
