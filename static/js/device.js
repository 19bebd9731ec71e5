// What someone has chosen for this device: a chime, and a screen that stays awake.

// Shared by the browser's tabs. Storage may be full or forbidden, and the page must still work.
const device = {
  unstored: {},
  get(key) { try { return this.unstored[key] ?? JSON.parse(localStorage.getItem(key)); } catch { return null; } },
  keep(key, value) { try { localStorage.setItem(key, JSON.stringify(value)); } catch { this.unstored[key] = value; } },
};

(() => {
  const switches = [...document.querySelectorAll("#chime, #awake")];
  const isDisplay = document.body.matches(".on-tv");
  let audio, lock, refused = false, asking = Promise.resolve();

  // A browser lets a page sound only once it has been touched.
  function allowSound() {
    if (device.get("chime")) (audio ??= new AudioContext()).resume();
  }

  function chime() {
    [660, 880].forEach((frequency, step) => {
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      const start = audio.currentTime + step * 0.15;
      volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.6);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    });
  }

  // The browser lets go whenever the page is hidden, and may refuse, as on a low battery.
  async function holdScreen() {
    if (!isDisplay && !device.get("awake")) return lock?.release();
    if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock?.request("screen");
  }

  // The choice outlasts a refusal, since the next touch or a charger may change the answer.
  const isOn = ({ id }) => Boolean(device.get(id)) && !(id === "awake" && refused);

  function draw() {
    document.getElementById("awake")?.toggleAttribute("hidden", !navigator.wakeLock);
    document.getElementById("awake-refused")?.toggleAttribute("hidden", !refused);
    for (const button of switches) button.setAttribute("aria-pressed", isOn(button));
  }

  function follow() {
    draw();
    asking = asking.then(holdScreen).then(() => (refused = false), () => (refused = !document.hidden)).then(draw);
  }

  document.addEventListener("click", ({ target }) => {
    if (switches.includes(target)) device.keep(target.id, !isOn(target));
    allowSound();
    if (target.id === "chime" && device.get("chime")) chime();
    follow();
  });
  document.addEventListener("keydown", allowSound);
  // Cancelling the event says that it was heard, so that no other tab repeats it.
  document.addEventListener("tableside:chime", (event) => {
    if (!device.get("chime") || audio?.state !== "running") return;
    event.preventDefault();
    chime();
  });
  // A page that fetches itself again gets its switches back as the server drew them.
  for (const event of ["visibilitychange", "tableside:drawn"]) document.addEventListener(event, follow);
  addEventListener("storage", follow);
  if (navigator.userActivation?.hasBeenActive) allowSound();
  follow();
})();
