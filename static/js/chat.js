// The chat panel: sends questions over a socket, and shows steps and words as they arrive, and what a person writes.
(() => {
  // A citation opens at its quoted words.
  document.body.addEventListener("htmx:afterSettle", (event) => {
    if (event.target.id === "cited") document.getElementById("quote")?.scrollIntoView({ block: "center" });
  });

  const chat = document.querySelector("[data-chat]");
  if (!chat) return;
  const log = chat.querySelector(".chat-log");
  const scroller = chat.querySelector(".chat-scroll");
  const form = chat.querySelector(".chat-composer");
  const box = form.elements.question;
  let socket = null;
  let failures = 0;
  let pending = null; // The question on its way, and the answer's placeholder.

  const scrollDown = () => (scroller.scrollTop = scroller.scrollHeight);

  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) return socket.send(message);
    connect();
    socket.addEventListener("open", (event) => event.target.send(message));
  }

  function connect() {
    if (socket && socket.readyState <= WebSocket.OPEN) return;
    const url = new URL(`/ws${chat.dataset.chat}`, location.origin.replace(/^http/, "ws"));
    url.searchParams.set("language", document.documentElement.lang);
    socket = new WebSocket(url);
    socket.addEventListener("open", () => {
      failures = 0;
      follow();
    });
    socket.addEventListener("message", (event) => receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => {
      if (event.target !== socket) return;
      if (pending) fail(chat.dataset.lost);
      // Jitter keeps every open page from returning at the same moment after a restart.
      setTimeout(reconnect, Math.min(15000, 400 * 2 ** ++failures) * (0.5 + Math.random() / 2));
    });
  }

  const reconnect = () => chat.dataset.conversation && connect();

  // The server then sends all that was posted to the conversation, and whatever is posted later.
  function follow() {
    if (chat.dataset.conversation) socket.send(JSON.stringify({ follow: chat.dataset.conversation }));
  }

  function showPosted({ id, html }) {
    if (document.getElementById(`answer-${id}`)) return;
    log.insertAdjacentHTML("beforeend", html);
    htmx.process(log);
    scrollDown();
  }

  function ask(question) {
    if (pending || !question.trim()) return;
    const asked = Object.assign(document.createElement("p"), { className: "turn question", textContent: question });
    const answer = chat.querySelector("[data-pending]").content.firstElementChild.cloneNode(true);
    pending = { question, asked, answer };
    log.append(asked, answer);
    box.value = "";
    box.focus();
    scrollDown();
    send(JSON.stringify({ question, conversation: chat.dataset.conversation || null }));
  }

  function receive(message) {
    if (message.type === "posted") return showPosted(message);
    if (!pending || message.type === "unfollowed") return;
    if (message.type === "step") pending.answer.querySelector("[data-step]").textContent = message.text;
    else if (message.type === "text") pending.answer.querySelector(".turn-text").append(message.text);
    else if (message.type === "reset") pending.answer.querySelector(".turn-text").replaceChildren();
    else if (message.type === "answer") finish(message);
    else fail(message.text);
    scrollDown();
  }

  function finish({ html, conversation }) {
    pending.answer.outerHTML = html;
    pending = null;
    htmx.process(log);
    if (chat.dataset.conversation) return;
    chat.dataset.conversation = conversation;
    follow();
    if ("embedded" in chat.dataset) return;
    history.replaceState(null, "", `${chat.dataset.chat}/${conversation}`);
    document.body.dispatchEvent(new CustomEvent("chat:began"));
  }

  function fail(reason) {
    box.value ||= pending.question;
    pending.asked.remove();
    pending.answer.remove();
    pending = null;
    brainhub.toast(reason, "error");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(box.value);
  });
  box.addEventListener("keydown", (event) => {
    // While Chinese is being composed, Enter picks a character; Safari reports that only as key code 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    ask(box.value);
  });
  log.addEventListener("click", ({ target }) => {
    if (target.matches("[data-suggestion]")) ask(target.dataset.suggestion || target.textContent);
    if (!target.matches("[data-draft]")) return;
    box.value = target.dataset.draft;
    box.focus();
  });
  log.addEventListener("htmx:afterSettle", (event) => event.target === log && scrollDown());
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", reconnect);
  reconnect();
  scrollDown();
})();
