// Typing a mark gives it to the criterion in focus and moves on, so that "434" and Enter rates an idea.
(() => {
  const form = document.getElementById("ballot");
  const groups = [...form.querySelectorAll("[role=radiogroup]")];
  const focus = (group) => (group.querySelector(":checked") ?? group.querySelector("input")).focus({ preventScroll: true });

  form.addEventListener("keydown", (event) => {
    const group = event.target.closest("[role=radiogroup]");
    if (!group || !/^[1-5]$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    group.querySelector(`[value="${event.key}"]`).checked = true;
    focus(groups[groups.indexOf(group) + 1] ?? group);
  });

  focus(groups[0]);
})();
