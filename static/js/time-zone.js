// Offers the browser's time zone where another is chosen.
(() => {
  const [select, offer] = ["id_time_zone", "zone-offer"].map((id) => document.getElementById(id));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isKnown = [...select.options].some((option) => option.value === zone);
  const refresh = () => (offer.hidden = !isKnown || select.value === zone);

  offer.querySelector("button").addEventListener("click", () => {
    select.value = zone;
    select.form.requestSubmit();
  });
  select.addEventListener("change", refresh);
  refresh();
})();
