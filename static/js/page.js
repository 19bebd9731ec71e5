// What the other scripts share, and small comforts: local times, tabs, toasts, filters and copying.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const words = (name) => WORDS[name];

// Unsent text, kept for this tab. Storage may be full or forbidden, and typing must still work.
const drafts = {
  get(key) { try { return JSON.parse(sessionStorage.getItem(key)); } catch { return null; } },
  keep(key, value) { try { sessionStorage.setItem(key, JSON.stringify(value)); } catch { /* it stays on screen */ } },
  drop(key) { try { sessionStorage.removeItem(key); } catch { /* nothing was kept */ } },
};

const parseHTML = (html) => new DOMParser().parseFromString(html, "text/html");
const closeMenus = () => document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = false));

// Null if the server didn't answer, refused, or sent us on to sign in.
async function fetchText(address) {
  const response = await fetch(address).catch(() => null);
  return response?.ok && !response.redirected ? response.text() : null;
}

function fillInZone(scope) {
  for (const field of scope.querySelectorAll("[data-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
fillInZone(document);

(() => {
  const TIME_STYLES = {
    time: { timeStyle: "short" },
    date: { dateStyle: "medium" },
    full: { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" },
    clock: { timeStyle: "short" },
    weekday: { weekday: "short" },
    day: { day: "numeric" },
    month: { month: "short" },
    old: { day: "numeric", month: "short" },
  };
  const formats = Object.fromEntries(Object.entries(TIME_STYLES).map(([name, style]) => [name, new Intl.DateTimeFormat(undefined, style)]));
  const isShown = (element) => Boolean(element?.getClientRects().length);
  const isInView = (element) => {
    const top = isShown(element) && element.getBoundingClientRect().top;
    return top > 0 && top < innerHeight * 0.75;
  };

  function localiseTimes() {
    for (const time of document.querySelectorAll("time[data-style]")) {
      const at = new Date(time.dateTime);
      const old = time.dataset.style === "time" && Date.now() - at > 20 * 3600_000;
      const text = formats[old ? "old" : time.dataset.style].format(at);
      if (time.textContent !== text) time.textContent = text;
    }
  }

  function showTab(name) {
    document.querySelector("[data-tab]").dataset.tab = name;
    for (const tab of document.querySelectorAll(".tabs [data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
    scrollTo(0, 0);
  }

  function filter(input) {
    const wanted = input.value.toLowerCase().split(/\s+/);
    for (const item of document.getElementById(input.dataset.filters).children) {
      item.hidden = !wanted.every((word) => item.textContent.toLowerCase().includes(word));
    }
  }

  // The server's answer to what is typed, or nothing if the typing has gone on.
  async function answerTo(input, address) {
    const typed = input.value;
    address.searchParams.set("q", typed);
    await new Promise((resolve) => setTimeout(resolve, 120));
    const text = input.value === typed ? await fetchText(address) : null;
    return input.value === typed && input.isConnected ? text : null;
  }

  async function fill(input) {
    const text = await answerTo(input, new URL(input.list.dataset.fills, location));
    if (text !== null) input.list.innerHTML = text;
  }

  // For a list that is too long to send whole.
  async function search(input) {
    const address = new URL(input.dataset.address, location);
    const text = await answerTo(input, address);
    if (text === null) return;
    // A live page fetches its own address again, and must get the same list.
    if (!input.closest("dialog")) history.replaceState(null, "", address);
    const list = document.getElementById(input.dataset.searches);
    list.replaceChildren(...parseHTML(text).getElementById(list.id).childNodes);
    htmx.process(list);
  }

  // The clipboard API is withheld on plain HTTP, which is how most tables play.
  function copy(button) {
    document.getElementById(button.dataset.copies).select();
    if (document.execCommand("copy")) toast(Object.assign(document.createElement("p"), { textContent: words("copied") }));
  }

  let toastTimer;
  function toast(content, silent = false) {
    const holder = document.getElementById("toast");
    holder.replaceChildren(content);
    holder.classList.toggle("visually-hidden", silent);
    window.htmx?.process(holder);
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => holder.replaceChildren(), 5000);
  }

  function echo(parts, silent) {
    const entry = Object.assign(document.createElement("div"), { className: "entry" });
    entry.append(...[...parts].map((part) => part.cloneNode(true)));
    toast(entry, silent);
  }

  // On a phone the feed is on another tab, so what happens is echoed here, with its undo.
  document.addEventListener("tableside:entry", ({ target: entry }) => {
    if (isShown(entry)) return;
    const parts = entry.querySelectorAll(":scope > p:first-child, :scope > button, :scope > header > p, :scope > .outcome");
    echo(parts, isInView(document.getElementById(entry.id.replace("entry", "latest"))));
  });

  // Bookkeeping is in no feed, so its undo is offered here.
  document.addEventListener("tableside:own", ({ detail: { html } }) => {
    echo(parseHTML(html).querySelectorAll("body > * > :is(p, button)"));
  });

  // Your own dice come into view. The reply and the card arrive in either order.
  let ownSeq, isReroll;
  function revealOwnRoll() {
    // A reroll has no card of its own.
    const redrawn = isReroll && Number(document.body.dataset.seq) >= ownSeq;
    const card = document.querySelector(redrawn ? "#latest > .entry" : `#latest-${ownSeq}, #latest-part-${ownSeq}`);
    if (!card) return;
    ownSeq = undefined;
    card.scrollIntoView({ block: "nearest" });
    if (isInView(card)) document.getElementById("toast").classList.add("visually-hidden");
  }
  document.addEventListener("tableside:done", ({ detail }) => {
    ownSeq = detail.seq;
    isReroll = detail.control.matches("[hx-post$='/reroll']");
    revealOwnRoll();
  });
  document.addEventListener("tableside:drawn", revealOwnRoll);

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.show) showTab(button.dataset.show);
    if (button?.dataset.reveals) document.getElementById(button.dataset.reveals).scrollIntoView({ block: "end" });
    if (button?.dataset.copies) copy(button);
    if (button?.hasAttribute("data-prints")) print();
  });
  // A list of names is fetched when it is wanted, as a campaign may have thousands.
  for (const name of ["focusin", "input"]) document.addEventListener(name, ({ target }) => target.list?.dataset.fills && fill(target));
  document.addEventListener("input", ({ target }) => target.dataset.searches && search(target));
  document.addEventListener("input", ({ target }) => target.dataset.filters && filter(target));
  document.addEventListener("tableside:drawn", () => document.querySelectorAll("[data-filters]").forEach(filter));
  document.addEventListener("change", ({ target }) => target.form?.hasAttribute("data-follows") && target.form.requestSubmit());
  // A second tap would start the slow work over, beside the first.
  let slowSince = -Infinity;
  document.addEventListener("submit", (event) => {
    if (!event.target.hasAttribute("data-slow")) return;
    if (event.timeStamp - slowSince < 3000) return event.preventDefault();
    slowSince = event.timeStamp;
    event.submitter?.setAttribute("aria-busy", "true");
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

  document.addEventListener("tableside:drawn", localiseTimes);
  localiseTimes();
})();
