// Turns the workspace's journal into DOM events on <body>, and catches up after a lost connection.
(() => {
  // Longer than the regions' `delay:200ms`: a burst then refreshes each region once a batch, and never starves it.
  const BATCH_MS = 750;
  const QUIET_FAILURES = 2;
  const AGAIN_MS = 3000;
  const LONGEST_REFRESH_MS = 30000;
  const status = document.getElementById("live-status");
  let position = status.dataset.position;
  let waiting = [];
  let batchTimer = null;
  let retryTimer = null;
  let failures = 0;
  const refreshing = new Set(); // The requests of live regions that are under way.
  const unshown = new Map(); // Events whose refresh failed, by name.

  const dispatch = (name, detail) => document.body.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));

  function flush() {
    // A region that is about to be replaced would take the event with it.
    if (refreshing.size) return void (batchTimer = setTimeout(flush, 100));
    const batch = waiting;
    waiting = [];
    batchTimer = batch.length ? setTimeout(flush, BATCH_MS) : null;
    for (const message of batch) {
      const names = message.type === "reset" ? ["reset"] : [message.kind.split(".")[0], message.kind];
      new Set([...names, "any"]).forEach((name) => dispatch(name, message));
    }
  }

  function receive(message) {
    if (message.type === "progress") {
      const bars = document.querySelectorAll(`progress[data-subject="${CSS.escape(message.subject)}"]`);
      bars.forEach((bar) => (bar.value = message.progress * bar.max));
    } else if (message.type === "event" || message.type === "reset") {
      position = message.position;
      waiting.push(message);
      if (batchTimer === null) flush();
    }
  }

  function connect() {
    retryTimer = null;
    const url = new URL("/ws/live", location.origin.replace(/^http/, "ws"));
    if (position !== "") url.searchParams.set("after", position);
    const socket = new WebSocket(url);
    socket.addEventListener("open", () => {
      failures = 0;
      status.firstElementChild.hidden = true;
    });
    socket.addEventListener("message", (event) => receive(JSON.parse(event.data)));
    socket.addEventListener("close", () => {
      failures += 1;
      status.firstElementChild.hidden = failures <= QUIET_FAILURES;
      // Jitter keeps every open page from returning at the same moment after a restart.
      retryTimer = setTimeout(connect, Math.min(15000, 400 * 2 ** failures) * (0.5 + Math.random() / 2));
    });
  }

  function retryNow() {
    if (retryTimer === null || document.hidden) return;
    clearTimeout(retryTimer);
    connect();
  }

  // Nobody asked for this refresh, so its failure is tried again and not reported: the event will not come twice.
  function refreshFailed(event) {
    const { xhr, requestConfig } = event.detail;
    const cause = requestConfig?.triggeringEvent;
    const isPoll = !cause && /\bevery /.test(event.target.getAttribute?.("hx-trigger") ?? "");
    if ((xhr.status > 0 && xhr.status < 500) || !(isPoll || cause?.type.startsWith("live:"))) return;
    event.stopPropagation();
    if (isPoll) return;
    if (!unshown.size) setTimeout(dispatchUnshown, AGAIN_MS);
    unshown.set(cause.type.slice("live:".length), cause.detail);
  }

  function dispatchUnshown() {
    if (refreshing.size) return void setTimeout(dispatchUnshown, 100);
    const events = [...unshown];
    unshown.clear();
    events.forEach(([name, detail]) => dispatch(name, detail));
  }

  document.body.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
    if (!target.getAttribute("hx-trigger")?.includes("live:")) return;
    const endAfter = (ms) => setTimeout(() => refreshing.delete(xhr), ms);
    refreshing.add(xhr);
    endAfter(LONGEST_REFRESH_MS);
    xhr.addEventListener("loadend", () => endAfter(htmx.config.defaultSettleDelay)); // The new region listens by then.
  });
  for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.body.addEventListener(type, refreshFailed);
  }
  addEventListener("online", retryNow);
  document.addEventListener("visibilitychange", retryNow);
  // Only now has htmx bound the regions that the first events are for.
  document.addEventListener("DOMContentLoaded", connect);
})();
