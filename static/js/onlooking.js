// While a GM looks as a player, the campaign's links and searches stay in that player's view.
(() => {
  const seat = document.querySelector("[data-looks-as]").dataset.looksAs;
  const campaign = location.pathname.match(/^.*?\/c\/\d+\//)[0];

  for (const event of ["click", "auxclick", "contextmenu"]) {
    document.addEventListener(event, ({ target }) => {
      const link = target.closest("a[href]:not([data-own])");
      if (link?.origin !== location.origin || !link.pathname.startsWith(campaign)) return;
      const url = new URL(link.href);
      url.searchParams.set("as", seat);
      link.href = url;
    });
  }
  document.addEventListener("formdata", ({ formData }) => formData.set("as", seat));
})();
