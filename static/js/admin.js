// The admin panel: the browser's zone, printing and copying links, and only the chosen game's options.

for (const field of document.querySelectorAll("[data-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// The clipboard's own API needs HTTPS, which a table's Wi-Fi lacks.
for (const button of document.querySelectorAll("[data-copied]")) {
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(button.closest(".card").querySelector(".link"));
    if (document.execCommand("copy")) button.textContent = button.dataset.copied;
  });
}

const edition = document.querySelector("select#id_edition");

function showOptions() {
  for (const field of document.querySelectorAll("[data-editions]:not([type=hidden])")) {
    const row = field.closest(".form-row");
    // A row with an error stays, or the form could be refused for nothing that shows.
    row.hidden = !field.dataset.editions.split(" ").includes(edition.value) && !row.matches(".errors");
  }
}

if (edition) {
  edition.addEventListener("change", showOptions);
  addEventListener("pageshow", showOptions);
  showOptions();
}

// On a phone a seat's row is a stack, and each cell shows its column's heading.
for (const cell of document.querySelectorAll(".tabular td")) {
  const label = cell.querySelector("[aria-label]")?.getAttribute("aria-label");
  if (label) cell.dataset.label = label;
}
