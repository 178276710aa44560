// The Documents tab: files are sent as soon as they are dropped or chosen.
(() => {
  // A refresh would remove the button that an open confirmation belongs to, so it waits for the answer.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const confirmation = document.querySelector("#confirm[open]");
    if (!confirmation || !detail.target.matches("[data-live]")) return;
    detail.shouldSwap = false;
    const refresh = () => confirmation.returnValue === "yes" || htmx.trigger(document.body, "documents:changed");
    confirmation.addEventListener("close", refresh, { once: true });
  });

  const form = document.getElementById("upload");
  if (!form) return;
  const zone = form.querySelector(".dropzone");
  const input = zone.querySelector("input");
  const { maxBytes, maxFiles, tooLarge, tooMany, folder } = form.dataset;

  function send(files) {
    if (files.length > Number(maxFiles)) return brainhub.toast(tooMany, "error");
    const fitting = new DataTransfer();
    for (const file of files) {
      if (file.size > Number(maxBytes)) brainhub.toast(`${tooLarge} ${file.name}`, "error");
      else fitting.items.add(file);
    }
    input.files = fitting.files;
    if (input.files.length) htmx.trigger(form, "chosen");
  }

  input.addEventListener("change", () => send([...input.files]));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("htmx:xhr:progress", ({ detail }) => {
    if (detail.total) zone.querySelector("progress").value = detail.loaded / detail.total;
  });
  // Emptied, so that choosing the same file again is a change.
  form.addEventListener("htmx:afterRequest", () => (input.value = ""));

  // The whole page takes the drop: a near miss would make the browser leave it to show the file.
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("active");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || zone.classList.remove("active"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("active");
    const hasFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (hasFolder) brainhub.toast(folder, "error");
    else send([...event.dataTransfer.files]);
  });
})();
