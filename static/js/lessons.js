// An avatar's teaching tabs, and the boundary editor, which adds and removes the cards of its formset.
(() => {
  // On a phone the tabs scroll, and the current one may lie beyond the edge.
  document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

  const form = document.getElementById("boundaries");
  if (!form) return;
  const list = form.querySelector("[data-list]");
  const total = form.elements["form-TOTAL_FORMS"];
  const add = form.querySelector("[data-add]");

  add.addEventListener("click", () => {
    const card = form.querySelector("template").innerHTML.replaceAll("__prefix__", total.value++);
    list.insertAdjacentHTML("beforeend", card);
    list.lastElementChild.querySelector("input").focus();
  });

  list.addEventListener("click", ({ target }) => {
    const card = target.closest("[data-remove]")?.closest("fieldset");
    if (!card) return;
    card.querySelector("[name$='-DELETE']").value = "on";
    card.hidden = true;
    add.focus();
  });
})();
