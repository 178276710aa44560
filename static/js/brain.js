// Moves a spark across the brain's map for each transfer that the journal reports, and says so for screen readers.
(() => {
  const MAX_SPARKS = 24;
  const LEG_MS = 900;
  const MARK_MS = 4000;
  const SLOW_REFRESH_MS = 4000;
  const OUTCOMES = {
    applied: "arrived", on_trial: "arrived", pending: "waiting", refused: "refused", rolled_back: "undone",
  };
  const stage = document.getElementById("sparks");
  const announcer = document.getElementById("flow-announcer");
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const marks = new Map();
  let news = [];

  const node = (mind) => document.querySelector(`.map [data-mind="${CSS.escape(mind ?? "")}"]`);

  function centre(element) {
    const box = element.querySelector(".disc").getBoundingClientRect();
    const frame = stage.getBoundingClientRect();
    return { x: box.x + box.width / 2 - frame.x, y: box.y + box.height / 2 - frame.y };
  }

  // Marks are kept here, because the map is replaced while they last.
  function paint() {
    for (const each of document.querySelectorAll(".map [data-mind]")) {
      each.setAttribute("data-flow", marks.get(each.dataset.mind)?.outcome ?? "");
    }
  }

  function mark(mind, outcome) {
    clearTimeout(marks.get(mind)?.timer);
    marks.set(mind, { outcome, timer: setTimeout(() => marks.delete(mind) && paint(), MARK_MS) });
    paint();
  }

  async function fly(stops, outcome) {
    const points = stops.map(centre);
    if (outcome === "undone") points.reverse();
    if (outcome === "refused" || outcome === "waiting") {
      // It stops at the gate, short of the receiver.
      const [from, to] = points.slice(-2);
      Object.assign(to, { x: from.x + (to.x - from.x) * 0.65, y: from.y + (to.y - from.y) * 0.65 });
    }
    const spark = stage.appendChild(document.createElement("span"));
    spark.dataset.flow = outcome;
    const frames = points.map(({ x, y }) => ({ translate: `${x}px ${y}px`, easing: "ease-in-out" }));
    const timing = { duration: LEG_MS * (points.length - 1), delay: 60 * stage.childElementCount, fill: "both" };
    await spark.animate(frames, timing).finished;
    spark.remove();
  }

  function announce(sentence) {
    if (news.push(sentence) > 1) return;
    setTimeout(() => {
      announcer.textContent = news.length > 3 ? announcer.dataset.many.replace("{count}", news.length) : news.join(" ");
      news = [];
    }, 500);
  }

  document.body.addEventListener("live:transfer", async ({ detail: { kind, data } }) => {
    const outcome = OUTCOMES[data.status ?? kind.split(".")[1]];
    const receiver = node(data.receiver);
    if (!outcome || !receiver) return;
    announce(announcer.dataset[outcome].replace("{name}", () => receiver.dataset.name));
    const stops = [...new Set([node(data.sender), document.querySelector(".map .hub"), receiver])].filter(Boolean);
    const moves = stops.length > 1 && !stillness.matches && !document.hidden && stage.childElementCount < MAX_SPARKS;
    if (moves) await fly(stops, outcome);
    mark(data.receiver, outcome);
  });

  document.addEventListener("htmx:afterSettle", paint);

  // Unlike htmx's `delay`, this is never put off by a steady stream of events.
  let refreshTimer = null;
  document.body.addEventListener("live:any", () => {
    refreshTimer ??= setTimeout(() => {
      refreshTimer = null;
      htmx.trigger("[data-slow-refresh]", "slow-refresh");
    }, SLOW_REFRESH_MS);
  });
})();
