// The GM's single-key shortcuts. Speech input sets them off by accident, so they can be turned off.
(() => {
  const switchedOn = document.getElementById("shortcuts");
  const OFF = "shortcuts-off";

  try { switchedOn.checked = !localStorage.getItem(OFF); } catch { /* storage is forbidden */ }
  switchedOn.addEventListener("change", () => {
    try { localStorage.setItem(OFF, switchedOn.checked ? "" : "yes"); } catch { /* it holds for this page */ }
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-shows-keys]")) return;
    target.closest(".menu").open = false;
    document.getElementById("keys").showModal();
  });
  document.querySelector(".rail details[name]")?.setAttribute("open", "");

  document.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const typing = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    if (!switchedOn.checked || modified || typing) return;
    const key = event.key.toUpperCase();
    const control = document.querySelector(key === "U" ? "#feed [hx-post$='/undo']" : `[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (!control) return;
    event.preventDefault();
    // These only take the focus: one stray key shouldn't void a roll or give a scene away.
    if (key === "U" || key === "N" || control.matches("input")) control.focus();
    else control.click();
  });
})();
