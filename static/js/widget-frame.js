// Inside the widget's frame. The partner's page cannot hear keys pressed here, so Escape is passed on.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open], .menu[open]")) return;
  parent.postMessage("brainhub:close", "*");
}, { capture: true });

// The panel asks for this when it opens. On a phone it would raise the keyboard.
function focusQuestion() {
  if (matchMedia("(pointer: fine)").matches) document.querySelector(".chat-composer textarea")?.focus();
}

addEventListener("message", ({ source, data }) => source === parent && data === "brainhub:focus" && focusQuestion());
