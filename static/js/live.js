// Keeping the page current. It holds one cursor into the log, and applies updates strictly in turn.
(() => {
  const screen = () => document.getElementById("screen");
  if (!screen()) return;

  const SILENCE = 40_000;
  let cursor = Number(screen().dataset.seq);
  let turn = Promise.resolve();
  let source, watchdog, retry, online = [];

  const inTurn = (task) => (turn = turn.then(task).catch(() => connectLater()));
  const address = (after) => `${screen().dataset.stream}&after=${after}`;
  const morph = (target, text) => htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
  const seqOf = (entry) => Number(entry.id.split("-").pop());
  const announce = (entry) => entry.dispatchEvent(new CustomEvent("tableside:entry", { bubbles: true }));

  function setConnected(connected) {
    document.body.dataset.stream = connected ? "open" : "down";
    document.getElementById("offline").hidden = connected || document.hidden;
  }

  function disconnect() {
    source?.close();
    clearTimeout(watchdog);
    clearTimeout(retry);
    document.body.dataset.stream = "down";
  }

  // Only while visible: a browser allows six connections to a host, and tabs would use them up.
  function connect() {
    disconnect();
    if (document.hidden) return;
    source = new EventSource(address(cursor));
    const on = (name, handle) => source.addEventListener(name, ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(connectLater, SILENCE);
      handle(data && JSON.parse(data));
    });
    on("ping", () => setConnected(true));
    on("update", (update) => inTurn(() => apply(update)));
    on("presence", (seats) => showPresence((online = seats)));
    on("ended", leave);
    source.onerror = () => {
      // A stream that was turned away, rather than cut off, means that our access has changed.
      if (source.readyState === EventSource.CLOSED) inTurn(refetch);
      connectLater();
    };
  }

  function connectLater() {
    disconnect();
    setConnected(false);
    retry = setTimeout(connect, 1000 + Math.random() * 1500);
  }

  async function leave() {
    disconnect();
    const { status } = await fetch(location.href, { method: "HEAD" }).catch(() => ({}));
    if (status === 403) location.assign(screen().dataset.table);
    else if (status) location.reload();
    else connectLater();
  }

  async function apply(update, again = false) {
    if (update.seq < cursor || (update.seq === cursor && !again)) return;
    if (update.own && update.seq > cursor) document.dispatchEvent(new CustomEvent("tableside:own", { detail: { html: update.own } }));
    if (update.stale) return refetch();
    for (const [id, html] of Object.entries(update.fragments ?? {})) {
      const target = document.getElementById(id);
      if (target) await morph(target, html);
    }
    for (const [seq, html] of Object.entries(update.entries ?? {})) await place(Number(seq), html);
    cursor = update.seq;
    settle();
  }

  async function place(seq, html) {
    const feed = document.getElementById("feed");
    const known = document.getElementById(`entry-${seq}`);
    if (known) {
      await morph(known, html);
      return known.querySelectorAll(".part").forEach((part) => seqOf(part) > cursor && announce(part));
    }
    const older = [...feed.children].find((entry) => seqOf(entry) < seq);
    if (older) older.insertAdjacentHTML("beforebegin", html);
    else feed.insertAdjacentHTML("beforeend", html);
    const entry = document.getElementById(`entry-${seq}`);
    htmx.process(entry);
    while (feed.children.length > feed.dataset.length) feed.lastElementChild.remove();
    if (seq > cursor) announce(entry);
  }

  async function refetch() {
    const response = await fetch(location.href);
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [fresh, bar] = ["screen", "bar"].map((id) => page.getElementById(id));
    if (!response.ok || response.redirected || !fresh) return leave();
    const moved = fresh.dataset.stream !== screen().dataset.stream;
    await morph(screen(), fresh.outerHTML);
    if (bar) await morph(document.getElementById("bar"), bar.outerHTML);
    const newest = document.getElementById("feed")?.firstElementChild;
    if (newest && seqOf(newest) > cursor) announce(newest);
    cursor = Number(fresh.dataset.seq);
    if (moved) connect();
    settle();
  }

  const catchUp = (after) => inTurn(async () => {
    const response = await fetch(`${address(Math.min(after, cursor))}&once=1`);
    if (response.ok && !response.redirected) await apply(await response.json(), true);
  });

  function settle() {
    document.body.dataset.seq = cursor;
    showPresence(online);
    document.dispatchEvent(new CustomEvent("tableside:drawn"));
  }

  function showPresence(seats) {
    for (const dot of document.querySelectorAll("[data-seat]")) {
      const here = seats.includes(Number(dot.dataset.seat));
      dot.toggleAttribute("data-online", here);
      dot.title = words(here ? "connected" : "away");
      dot.setAttribute("aria-label", dot.title);
    }
  }

  // The stream normally gets there first. If it doesn't, the tap still shows its result.
  document.addEventListener("tableside:done", ({ detail: { seq } }) => {
    const wait = document.body.dataset.stream === "open" ? 800 : 0;
    setTimeout(() => inTurn(() => void (cursor < seq && catchUp(cursor))), wait);
  });
  document.addEventListener("tableside:missed", ({ detail: { after } }) => catchUp(after));
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connectLater);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", connect);
  document.body.dataset.seq = cursor;
})();
