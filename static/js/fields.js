// Fields that save themselves. While one holds unsaved text, no update may touch it, and a draft
// of it outlives a reload.
(() => {
  const IDLE = 2000;
  const states = new WeakMap();

  const formOf = (element) => element.closest?.("form[data-saves]");
  const control = (form) => form.elements.value;
  const draftKey = (form) => `draft:${form.getAttribute("hx-post")}`;
  const stored = (field) => (field.options ? ([...field.options].find((option) => option.defaultSelected)?.value ?? "") : field.defaultValue);

  function store(field, value) {
    if (field.options) for (const option of field.options) option.defaultSelected = option.value === value;
    else field.defaultValue = value;
  }

  function show(form, state) {
    form.dataset.state = state;
    form.querySelector(".field-state").textContent = state && words(state);
  }

  function hold(form) {
    if (!states.has(form)) states.set(form, { was: stored(control(form)), since: Number(document.body.dataset.seq) });
    form.setAttribute("hx-morph-skip", "");
    return states.get(form);
  }

  function release(form, state) {
    const { since, timer } = states.get(form);
    clearTimeout(timer);
    states.delete(form);
    drafts.drop(draftKey(form));
    form.removeAttribute("hx-morph-skip");
    form.querySelector(".refusal")?.remove();
    show(form, state);
    document.dispatchEvent(new CustomEvent("tableside:missed", { detail: { after: since } }));
  }

  function save(form) {
    const state = states.get(form);
    if (!state || state.sending || state.refused || !form.isConnected) return;
    clearTimeout(state.timer);
    if (control(form).value === state.was) release(form, form.dataset.state === "saved" ? "saved" : "");
    else form.requestSubmit();
  }

  function typed(form) {
    const state = hold(form);
    drafts.keep(draftKey(form), { value: control(form).value, was: state.was });
    state.refused = false;
    clearTimeout(state.timer);
    // Its choices were worked out from what stood here before.
    form.querySelector("[data-ways]")?.remove();
    // Half a number, half a word from a list, or half a %%comment%%, is not worth saving.
    const inComment = control(form).matches("[data-links]") && control(form).value.split("%%").length % 2 === 0;
    if (control(form).matches("textarea, [type=text]:not([list])") && !inComment) state.timer = setTimeout(() => save(form), IDLE);
    show(form, "dirty");
  }

  document.addEventListener("input", ({ target }) => formOf(target) && typed(formOf(target)));
  for (const name of ["change", "focusout"]) document.addEventListener(name, ({ target }) => formOf(target) && save(formOf(target)));

  document.addEventListener("htmx:config:request", (event) => {
    const form = formOf(event.target);
    if (!form || event.target !== form) return;
    const state = states.get(form);
    if (!state || state.sending) return event.stopImmediatePropagation(), event.preventDefault();
    state.sending = { value: control(form).value };
    event.detail.ctx.request.body.set("was", state.was);
    show(form, "saving");
  }, true);

  document.addEventListener("tableside:done", ({ detail: { control: form } }) => {
    const state = states.get(form);
    if (!state?.sending) return;
    store(control(form), (state.was = state.sending.value));
    state.sending = null;
    if (control(form).value === state.was) return release(form, "saved");
    typed(form);
    if (document.activeElement !== control(form)) setTimeout(() => save(form));
  });

  document.addEventListener("tableside:refused", ({ target }) => {
    const state = states.get(target);
    if (!state) return;
    Object.assign(state, { sending: null, refused: true });
    show(target, "failed");
  });

  document.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-resolve]");
    if (!choice) return;
    const form = formOf(choice);
    const theirs = JSON.parse(choice.closest("[data-theirs]").dataset.theirs);
    Object.assign(states.get(form), { was: theirs, refused: false });
    // Of prose, only the passage that both changed is chosen. The rest is merged either way.
    const { ways } = choice.closest("[data-theirs]").dataset;
    if (ways) store(control(form), theirs), (control(form).value = JSON.parse(ways)[choice.dataset.resolve]);
    else if (choice.dataset.resolve === "theirs") store(control(form), (control(form).value = theirs));
    save(form);
  });

  // Someone else's words may arrive in the text that holds the caret. It stays with its own.
  let caret;
  document.addEventListener("htmx:before:swap", () => {
    const area = document.activeElement;
    caret = area?.matches("[data-links]") && { area, old: area.value, at: area.selectionStart };
  });
  document.addEventListener("htmx:after:swap", () => {
    if (!caret || caret.area.value === caret.old || caret.area.closest("[hx-morph-skip]")) return;
    const { area, old, at } = caret;
    const lead = old.slice(Math.max(0, at - 24), at);
    const found = area.value.indexOf(lead, at - lead.length + Math.min(0, area.value.length - old.length));
    area.selectionStart = area.selectionEnd = found < 0 ? at + area.value.length - old.length : found + lead.length;
    caret = null;
  });

  // Whoever adds a row wants to type in it.
  let known;
  const fieldIds = () => [...document.querySelectorAll("form[data-saves]")].map(({ id }) => id);
  document.addEventListener("click", ({ target }) => { known = target.closest("[data-adds]") && new Set(fieldIds()); });
  document.addEventListener("tableside:drawn", () => {
    const fresh = known && fieldIds().find((id) => !known.has(id));
    if (!fresh) return;
    known = null;
    if (formOf(document.activeElement)) return;
    const form = document.getElementById(fresh);
    control(form).focus();
    form.scrollIntoView({ block: "nearest" }); // focus alone leaves it under a bar that sticks
  });

  function saveAll() {
    for (const form of document.querySelectorAll("form[data-saves][hx-morph-skip]")) {
      states.get(form).refused = Boolean(form.querySelector("[data-theirs]"));
      save(form);
    }
  }

  document.addEventListener("visibilitychange", saveAll);
  addEventListener("online", saveAll);
  document.addEventListener("tableside:reached", ({ detail: { again } }) => again && saveAll());

  addEventListener("load", () => {
    for (const form of document.querySelectorAll("form[data-saves]")) {
      const draft = drafts.get(draftKey(form));
      if (!draft || states.has(form)) continue;
      hold(form).was = draft.value === stored(control(form)) ? draft.value : draft.was;
      control(form).value = draft.value;
      save(form);
    }
  });

  // A morph changes which option is the default, but a select that was once used ignores that.
  document.addEventListener("tableside:drawn", () => {
    for (const select of document.querySelectorAll("form[data-saves]:not([hx-morph-skip]) select")) select.value = stored(select);
  });
})();
