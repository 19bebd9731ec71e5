// Keeping the page current. It holds one cursor into the log, and applies updates strictly in turn.
// They come by a stream, or by polling while the tab is hidden or the stream doesn't get through.
(() => {
  const screen = () => document.getElementById("screen");
  if (!screen()) return;

  // The server pings as a stream opens, and after every 15 seconds of quiet.
  const FIRST_PING = 4000, SILENCE = 17_500;
  const POLL = { visible: 2000, hidden: 5000 };
  const SLOW = 5000, GIVE_UP = 20_000, LONGEST_RETRY = 30_000;
  let cursor = Number(screen().dataset.seq), { stamp } = screen().dataset;
  const { assets } = document.documentElement.dataset;
  let turn = Promise.resolve();
  let source, watchdog, retry, nextPoll, doubt, online = [];
  let flowing = false, reachable = true, behind = false, closed = false, polled = false;
  let failures = 0, trustedFrom = 0, ticket = "";

  const address = (after = cursor) => `${screen().dataset.stream}&assets=${assets}&after=${after}${after === cursor ? `&stamp=${stamp}` : ""}`;
  const get = (url, options) => fetch(url, { signal: AbortSignal.timeout(GIVE_UP), ...options });
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`tableside:${name}`, { detail }));
  const morph = (target, text) => htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
  const seqOf = (entry) => Number(entry.id.split("-").pop());
  const announce = (entry) => entry.dispatchEvent(new CustomEvent("tableside:entry", { bubbles: true }));

  // While a task drags, and once one has failed, the page says that it may be out of date.
  function inTurn(task) {
    turn = turn.then(async () => {
      const slow = setTimeout(() => showState({ isBehind: true }), SLOW);
      try {
        await task();
      } catch {
        showState({ isBehind: true });
        if (source) loseStream();
      }
      clearTimeout(slow);
    });
    return turn;
  }

  function showState({ isReachable = reachable, isBehind = behind } = {}) {
    [reachable, behind] = [isReachable, isBehind];
    const current = reachable && !behind;
    document.body.dataset.stream = flowing ? "open" : current && polled ? "polling" : "down";
    document.getElementById("offline").hidden = current;
  }

  function reached(state) {
    const again = !document.getElementById("offline").hidden;
    clearTimeout(doubt);
    showState({ isReachable: true, ...state });
    if (!behind) tell("reached", { again });
  }

  function disconnect() {
    source?.close();
    [source, flowing] = [undefined, false];
    clearTimeout(watchdog);
    clearTimeout(retry);
    showState();
  }

  // Only while visible: a browser allows six connections to a host, and tabs would use them up.
  function connect() {
    disconnect();
    if (document.hidden || closed) return;
    const own = (source = new EventSource(address()));
    watchdog = setTimeout(loseStream, FIRST_PING);
    const on = (name, handle) => own.addEventListener(name, ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(loseStream, SILENCE);
      // A proxy that buffers lets a burst through now and then, so polling goes on for a while.
      if (!flowing) trustedFrom = failures ? Date.now() + SILENCE : 0;
      if (Date.now() >= trustedFrom) failures = 0;
      flowing = true;
      reached();
      handle(data && JSON.parse(data));
    });
    on("ping", () => {});
    // Each builds on the last, so those that wait behind a failed one are dropped with its stream.
    const sent = { fragments: {}, entries: {} };
    on("update", (update) => inTurn(() => source === own && apply(whole(update, sent)).then(() => showState({ isBehind: false }))));
    on("presence", (seats) => showPresence((online = seats)));
    on("ended", () => inTurn(leave));
    own.onerror = loseStream;
  }

  // A stream only names what it has sent before, though a fetch may have drawn over that since.
  function whole(update, sent) {
    for (const kind of ["fragments", "entries"]) Object.assign(sent[kind], update[kind]);
    for (const name of update.same ?? []) {
      const kind = typeof name === "number" ? "entries" : "fragments";
      update[kind][name] = sent[kind][name];
    }
    return update;
  }

  function loseStream() {
    const wasFlowing = flowing;
    disconnect();
    retry = setTimeout(connect, Math.min(LONGEST_RETRY, (1000 + Math.random() * 1500) * 2 ** failures++));
    if (wasFlowing) doubt = setTimeout(() => showState({ isReachable: false }), 2000);
    pollIn(0);
  }

  let polling = false;
  function pollIn(delay) {
    clearTimeout(nextPoll);
    nextPoll = setTimeout(async () => {
      if (closed || polling || (flowing && !behind && Date.now() >= trustedFrom)) return;
      polling = true;
      await inTurn(poll);
      polling = false;
      pollIn(document.hidden ? POLL.hidden : POLL.visible);
    }, delay);
  }

  async function poll() {
    const how = document.hidden ? `hidden&ticket=${encodeURIComponent(ticket)}` : "visible";
    const response = await get(`${address()}&once=1&poll=${how}`);
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    // To be turned away means that our access or the release has changed, and the page itself says how.
    if (!response.ok || response.redirected) await refetch();
    else if (response.status !== 204) {
      const update = await response.json();
      ticket = update.ticket ?? "";
      await apply(update);
      showPresence((online = update.online ?? online));
    }
    // After an outage the stream is likely to be back as well.
    if (behind && !source) connect();
    polled = true;
    reached({ isBehind: false });
  }

  function stop() {
    closed = true;
    disconnect();
  }

  async function leave() {
    if (source) loseStream();
    const { status } = await get(location.href, { method: "HEAD" });
    if (status >= 500) throw new Error(status);
    stop();
    if (status === 403 && screen().dataset.table) location.assign(screen().dataset.table);
    else location.reload();
  }

  async function apply(update, again = false) {
    if (update.restored) {
      tell("restored");
      return leave();
    }
    if (update.seq < cursor || (update.seq === cursor && !again)) return;
    if (update.own && update.seq > cursor) tell("own", { html: update.own });
    if (update.stale) return refetch();
    for (const [id, html] of Object.entries(update.fragments ?? {})) {
      const target = document.getElementById(id);
      if (target) await morph(target, html);
    }
    for (const [seq, html] of Object.entries(update.entries ?? {})) await place(Number(seq), html);
    [cursor, stamp] = [update.seq, update.stamp ?? stamp];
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
    const response = await get(location.href);
    if (response.status >= 500) throw new Error(response.statusText);
    const page = parseHTML(await response.text());
    const [fresh, bar] = ["screen", "bar"].map((id) => page.getElementById(id));
    const upgraded = page.documentElement.dataset.assets !== assets;
    if (!response.ok || response.redirected || !fresh || upgraded) return leave();
    const moved = fresh.dataset.stream !== screen().dataset.stream;
    await morph(screen(), fresh.outerHTML);
    if (bar) await morph(document.getElementById("bar"), bar.outerHTML);
    const newest = document.getElementById("feed")?.firstElementChild;
    if (newest && seqOf(newest) > cursor) announce(newest);
    [cursor, stamp] = [Number(fresh.dataset.seq), fresh.dataset.stamp];
    if (moved) connect();
    settle();
  }

  const catchUp = (after) => inTurn(async () => {
    const response = await get(`${address(Math.min(after, cursor))}&once=1`);
    const update = response.ok && !response.redirected && (await response.json());
    // Asked from before the cursor, it has no stamp, without which the cursor can't move.
    if (update && (update.stamp || update.restored || update.seq === cursor)) await apply(update, true);
    else await refetch();
    showState({ isBehind: false });
  });

  function settle() {
    document.body.dataset.seq = cursor;
    showPresence(online);
    tell("drawn");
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
    const wait = flowing && !failures ? 800 : 0;
    setTimeout(() => inTurn(() => void (cursor < seq && catchUp(cursor))), wait);
  });
  document.addEventListener("tableside:missed", ({ detail: { after } }) => catchUp(after));

  function resume() {
    connect();
    // A stream that works gets there first.
    pollIn(document.hidden || failures ? 0 : POLL.visible);
  }

  document.addEventListener("visibilitychange", resume);
  addEventListener("online", resume);
  addEventListener("offline", loseStream);
  addEventListener("pagehide", () => {
    stop();
    if (polled) fetch(`${address()}&once=1&poll=closed`, { keepalive: true }).catch(() => {});
  });
  addEventListener("pageshow", ({ persisted }) => {
    closed = false;
    if (persisted) resume();
  });
  // Not on load, which a picture on a slow line can put off for long.
  document.addEventListener("DOMContentLoaded", resume);
  document.body.dataset.seq = cursor;
})();
