(() => {
  const form = document.getElementById("case-form");
  if (!form) return;

  form.querySelector("[data-add-row]").addEventListener("click", ({ currentTarget }) => {
    const rows = form.querySelectorAll(".new-term");
    const row = rows[0].cloneNode(true);
    for (const field of row.children) {
      field.name = field.name.replace(/\d+$/, rows.length);
      field.id = `id_${field.name}`;
      field.value = field.options?.[0].value ?? "";
    }
    currentTarget.parentElement.before(row);
    row.firstElementChild.focus();
  });

  // The server takes a thousand fields at most, and an avatar may have more findings than that.
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) {
      if (name.startsWith("term_") && !value) formData.delete(name);
    }
  });
})();
