// The tray: one dialog for every form that a control opens. It lies outside the live screen.
(() => {
  const tray = document.getElementById("tray");
  if (!tray) return;
  let previews = 0;
  let drawnAt, opened;

  const form = () => tray.querySelector("form");
  const draftKey = () => `tray:${form()?.getAttribute("hx-post")}`;
  const pad = (number) => String(number).padStart(2, "0");

  // Real dice are thrown anew, and the rest of these can't or mustn't be put back.
  const UNKEPT = "button, [type=hidden], [type=file], [type=password], [name$=faces]";
  const fields = () => [...(form()?.elements ?? [])].filter((field) => field.name && !field.matches(UNKEPT));
  const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");
  const isTyped = (field) => !isTicked(field) && !field.options;

  // By name, what each field would send.
  function answers() {
    const sent = new FormData(form());
    return Object.fromEntries(fields().map(({ name }) => [name, JSON.stringify(sent.getAll(name))]));
  }

  // Once something is typed, all that was changed or ticked is kept with it: a note keeps its Secret tick.
  function keepDraft() {
    const now = answers();
    const changed = fields().filter(({ name }) => now[name] !== opened[name]);
    const flags = fields().filter((field) => field.checked && field.value === "on");
    const draft = Object.fromEntries([...changed, ...flags].map(({ name }) => [name, { answer: now[name], was: opened[name] }]));
    if (changed.some(isTyped)) drafts.keep(draftKey(), draft);
    else drafts.drop(draftKey());
  }

  // The first release kept only the texts, under another key.
  function adoptOldDraft() {
    const key = draftKey().replace("tray:", "draft:");
    const typed = Object.entries(drafts.get(key) ?? {}).filter(([, text]) => text);
    if (typed.length) drafts.keep(draftKey(), Object.fromEntries(typed.map(([name, text]) => [name, { answer: JSON.stringify([text]) }])));
    drafts.drop(key);
  }

  function restore(draft) {
    for (const field of fields().filter(({ name }) => draft[name])) {
      const { answer, was } = draft[field.name];
      // A button that opens the tray on another stat or kind has the later word.
      if (field.matches("[type=radio], select") && was !== opened[field.name]) continue;
      const values = JSON.parse(answer);
      if (isTicked(field)) field.checked = values.includes(field.value);
      else field.value = values[0] ?? "";
      field.closest("details")?.toggleAttribute("open", true);
    }
  }

  function open(html) {
    previews += 1;
    drawnAt = document.body.dataset.seq;
    tray.innerHTML = html;
    fillInZone(tray);
    for (const field of tray.querySelectorAll("[data-moment]")) {
      const at = new Date(field.dataset.moment);
      const day = `${at.getFullYear()}-${pad(at.getMonth() + 1)}-${pad(at.getDate())}`;
      field.value = field.type === "date" ? day : `${pad(at.getHours())}:${pad(at.getMinutes())}`;
    }
    opened = form() ? answers() : {};
    adoptOldDraft();
    const draft = drafts.get(draftKey());
    if (draft) restore(draft);
    if (draft && form().matches("[data-previews]")) preview();
    htmx.process(tray);
    closeMenus();
    if (!tray.open) tray.showModal();
    (tray.querySelector("[autofocus]") ?? tray.querySelector("h2")).focus();
    document.dispatchEvent(new CustomEvent("tableside:drawn"));
  }

  const drawnWith = (values) => fetchText(`${form().getAttribute("hx-post")}?${new URLSearchParams(values)}`);

  async function preview() {
    const asked = (previews += 1);
    const answered = form().querySelector("#refusal");
    const text = await drawnWith(new FormData(form()));
    if (!text || asked !== previews || !tray.open) return;
    // A refusal that came meanwhile is newer than this preview, and stays.
    const refusal = form().querySelector("#refusal");
    refusal?.remove();
    await htmx.swap({ text, target: form(), sourceElement: form(), swap: "outerMorph" });
    if (refusal && refusal !== answered) form()?.querySelector("footer").prepend(refusal);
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
    const answering = document.activeElement?.closest("[data-rereads]");
    await htmx.swap({ text: detail.html, target, sourceElement: target, swap: "outerMorph" });
    if (!answering) tray.querySelector(".tray-body").lastElementChild.scrollIntoView({ block: "nearest" });
  });

  // Sent without its button, a previewed form is only previewed again.
  tray.addEventListener("change", ({ target }) => target.closest("[data-rereads]") && form().requestSubmit());

  document.addEventListener("tableside:done", ({ detail: { control } }) => {
    control.closest(".menu")?.removeAttribute("open");
    if (control.matches("form:not([data-saves])")) control.reset();
    if (!tray.contains(control)) return;
    drafts.drop(draftKey());
    tray.close();
  });

  tray.addEventListener("input", ({ target }) => {
    if (target.matches("input:not([type=radio], [type=checkbox]), textarea")) target.setAttribute("hx-morph-skip", "");
    if (fields().includes(target)) keepDraft();
    if (form()?.matches("[data-previews]") && target.type !== "text") preview();
  });

  // A search has its answer already, and Enter would send the form around it.
  tray.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("[data-filters], [data-searches]") && event.preventDefault());

  // A choice that decides what the rest of the form starts as.
  tray.addEventListener("change", async ({ target }) => {
    if (!target.closest(".reopens")) return;
    const text = await drawnWith({ [target.name]: target.value });
    if (!text || !tray.open) return;
    drafts.drop(draftKey());
    open(text);
  });

  tray.addEventListener("click", ({ target }) => {
    if (target === tray || target.closest("[data-closes]")) tray.close();
  });
  tray.addEventListener("close", () => tray.open || tray.replaceChildren());
})();
