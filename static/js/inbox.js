// One conversation of the inbox. It takes in what is new, and leaves alone whatever is being typed.
(() => {
  const id = document.querySelector("[data-handoff]").dataset.handoff;
  const thread = document.getElementById("thread");
  const scroller = thread.parentElement;
  const composer = document.getElementById("composer");
  const box = composer.elements.text;
  let latest = 0;
  let sent = "";

  const scrollDown = () => (scroller.scrollTop = scroller.scrollHeight);

  async function refresh() {
    const turn = ++latest;
    const response = await fetch(location.href).catch(() => null);
    const html = await response?.text();
    if (!response || turn !== latest || response.status >= 500) return;
    if (!response.ok || response.redirected) return location.reload();
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const part of ["handoff-head", "handoff-summary"]) show(page.getElementById(part));
    for (const message of [...page.getElementById("thread").children]) {
      const shown = document.getElementById(message.id);
      if (!shown || shown.dataset.version !== message.dataset.version) show(message);
      if (!shown) scrollDown();
    }
    brainhub.enhance();
  }

  function show(element) {
    const shown = document.getElementById(element.id);
    if (shown) shown.replaceWith(element);
    else thread.append(element);
    htmx.process(element);
  }

  const concernsUs = ({ subject, data }) => subject === id || data.conversation === thread.dataset.conversation;
  for (const name of ["live:handoff", "live:answer"]) {
    document.body.addEventListener(name, ({ detail }) => concernsUs(detail) && refresh());
  }
  for (const name of ["live:reset", "live:conversation", "inbox:done"]) document.body.addEventListener(name, refresh);

  composer.addEventListener("htmx:beforeSend", () => (sent = box.value));
  composer.addEventListener("inbox:done", () => (box.value = box.value.replace(sent, "")));
  box.addEventListener("keydown", (event) => {
    // While Chinese is being composed, Enter picks a character; Safari reports that only as key code 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  scrollDown();
})();
