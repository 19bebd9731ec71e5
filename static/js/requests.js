// Every tap goes through htmx. This signs the request, retries it safely, and shows the answer:
// a tray, a refusal beside the control, or nothing, since the stream brings the result.
(() => {
  const RETRY_AFTER = [500, 1500, 3000];
  const inFlight = new Set();
  // The keys of requests that may have arrived. Trying one again must not act twice.
  const unanswered = new Map();
  // The same requests, until their person has been told what became of them.
  const doubted = new Map();

  const randomKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const tell = (element, name, detail) =>
    (element.isConnected ? element : document).dispatchEvent(new CustomEvent(`tableside:${name}`, { bubbles: true, detail }));

  const isCutOff = ({ status }) => status === 502 || status === 504;

  async function persistentFetch(url, request) {
    for (const pause of RETRY_AFTER) {
      try {
        const response = await fetch(url, request);
        if (!isCutOff(response)) return response;
      } catch (error) {
        if (request.signal.aborted) throw error;
      }
      await new Promise((resume) => setTimeout(resume, pause));
    }
    const last = await fetch(url, request);
    // A proxy's word that the server didn't answer. The tap may still have counted.
    if (isCutOff(last)) throw new Error(last.statusText);
    return last;
  }

  // fetch can't tell how much of a file has gone.
  function upload(url, { method, headers, body }) {
    const label = Object.assign(document.createElement("label"), { className: "upload" });
    const bar = document.createElement("progress");
    label.append(words("uploading"), bar);
    (document.querySelector("dialog[open]") ?? document.body).append(label);
    return new Promise((resolve, reject) => {
      const sending = new XMLHttpRequest();
      sending.open(method, url);
      for (const header of Object.entries(headers)) sending.setRequestHeader(...header);
      sending.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
      sending.upload.onload = () => label.replaceChildren(words("reading"), document.createElement("progress"));
      sending.onerror = sending.onabort = reject;
      sending.onload = () => {
        const lines = sending.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm);
        resolve(new Response(sending.response || null, { status: sending.status, headers: [...lines].map((line) => line.slice(1)) }));
      };
      sending.send(body);
    }).finally(() => label.remove());
  }

  function clearRefusals() {
    document.querySelectorAll("#refusal").forEach((refusal) => refusal.remove());
  }

  function refuse({ sourceElement: control, request }, html) {
    const refusal = parseHTML(html).querySelector("[data-refusal]")
      ?? Object.assign(document.createElement("div"), { className: "refusal", role: "alert", textContent: html });
    const form = control.closest("form[data-saves], dialog form");
    if (form?.matches("[data-saves]")) {
      form.querySelector(".refusal")?.remove();
      form.append(refusal);
    } else {
      clearRefusals();
      refusal.id = "refusal";
      if (form) form.querySelector("footer").prepend(refusal);
      else float(refusal, request.submitter ?? control);
    }
    htmx.process(refusal);
    tell(control, "refused", { request });
    return refusal;
  }

  // Outside the live fragments, so that an update can't take it away.
  function float(refusal, control) {
    refusal.classList.add("floating");
    (document.querySelector("dialog[open]") ?? document.body).append(refusal);
    const shown = control.isConnected && control.getClientRects().length;
    const box = shown ? control.getBoundingClientRect() : { top: 56, bottom: 56, left: innerWidth / 2, width: 0 };
    const below = box.bottom + refusal.offsetHeight + 70 < innerHeight;
    const left = box.left + box.width / 2 - refusal.offsetWidth / 2;
    refusal.style.top = `${Math.max(8, below ? box.bottom + 6 : box.top - refusal.offsetHeight - 6)}px`;
    refusal.style.left = `${Math.max(8, Math.min(left, innerWidth - refusal.offsetWidth - 8))}px`;
  }

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const { request } = ctx;
    const counts = ctx.sourceElement.matches("[hx-sync='queue all']");
    ctx.signature = `${request.action}?${[...request.body].map(([name, value]) => `${name}=${value}`)}`;
    const doubleTap = ctx.sourceEvent?.detail > 1 || inFlight.has(ctx.signature);
    if (doubleTap && !counts) return event.preventDefault();
    inFlight.add(ctx.signature);
    request.headers["X-CSRFToken"] = csrfToken();
    request.headers["Request-Key"] = unanswered.get(ctx.signature) ?? randomKey();
    // A field that saves as the page is left must still get through.
    request.keepalive = request.method === "POST" && ctx.signature.length < 5000 && !request.form?.querySelector("[type=file]");
    const hasFile = [...request.body.values()].some((value) => value instanceof File && value.size);
    // A large file on a slow line takes as long as it takes.
    if (hasFile) request.timeout = 0;
    ctx.fetch = hasFile ? upload : persistentFetch;
    (request.submitter ?? ctx.sourceElement).setAttribute("aria-busy", "true");
  });

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    const { status, headers } = ctx.response;
    event.preventDefault();
    unanswered.delete(ctx.signature);
    doubted.get(ctx.signature)?.notice.remove();
    doubted.delete(ctx.signature);
    if (status >= 400 && !headers.has("HX-Redirect")) {
      return refuse(ctx, ctx.text.includes("data-refusal") ? ctx.text : words(status === 400 || status === 413 ? "tooLarge" : "broken"));
    }
    clearRefusals();
    if (status === 200 && ctx.text) return tell(ctx.sourceElement, "tray", { html: ctx.text });
    if (status < 400) tell(ctx.sourceElement, "done", { control: ctx.sourceElement, request: ctx.request, seq: Number(headers.get("Tableside-Seq")) });
    if (headers.has("HX-Redirect")) location.assign(headers.get("HX-Redirect"));
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!ctx?.signature || ctx.response) return;
    unanswered.set(ctx.signature, ctx.request.headers["Request-Key"]);
    setTimeout(() => unanswered.delete(ctx.signature), 120_000);
    doubted.set(ctx.signature, { ctx, notice: refuse(ctx, words("unreachable")), since: Date.now() });
  });

  async function counted({ headers }) {
    const address = `${document.getElementById("screen").dataset.counted}?key=${headers["Request-Key"]}`;
    return (await (await fetch(address)).json()).counted;
  }

  const nameOf = ({ request, sourceElement }) => {
    const control = request.submitter ?? sourceElement;
    return control.getAttribute("aria-label") ?? control.textContent.trim().replace(/\s+/g, " ");
  };

  // Once the server is heard from again, or the notice has had time to be read if that never stopped.
  document.addEventListener("tableside:reached", async ({ detail: { again } }) => {
    const lost = [];
    for (const [signature, doubt] of [...doubted]) {
      const { ctx, notice, since } = doubt;
      if ((!again && Date.now() - since < 5000) || !doubted.delete(signature)) continue;
      // A form still holds what was typed, and sending it again is a retry.
      const isTap = notice.matches(".floating") && ctx.request.method === "POST";
      if (notice.matches("dialog form *")) {
        notice.textContent = words("sendAgain");
        continue;
      }
      try {
        if (isTap && !(await counted(ctx.request))) lost.push(ctx);
        else if (notice.matches(".floating")) unanswered.delete(signature);
        notice.remove();
      } catch {
        doubted.set(signature, { ...doubt, since: 0 });
      }
    }
    if (lost.length) refuse(lost.at(-1), `${words("lost")} ${lost.map(nameOf).join("; ")}`);
  });

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    inFlight.delete(ctx.signature);
    (ctx.request.submitter ?? ctx.sourceElement).removeAttribute("aria-busy");
  });

  document.addEventListener("tableside:refuse", ({ target, detail }) => refuse({ sourceElement: target.form, request: {} }, detail));

  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("#refusal")) document.querySelector("#refusal.floating")?.remove();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && clearRefusals());
})();
