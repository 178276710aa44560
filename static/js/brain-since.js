// Every time on these pages is in the browser's zone, so this one is typed in it too, and sent with its offset.
(() => {
  const input = document.getElementById("since");
  if (input.dataset.moment) {
    const moment = new Date(input.dataset.moment);
    input.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  input.form.addEventListener("formdata", ({ formData }) => formData.set("since", new Date(input.value).toISOString()));
  // The preview below is of the old choice until a new one is asked for.
  input.form.addEventListener("input", () => document.querySelector("#undo-all button")?.setAttribute("disabled", ""));
})();
