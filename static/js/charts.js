// Draws each [data-chart] from the JSON in the element that it names, in the theme's colours, and again when either changes.
(() => {
  const config = { displayModeBar: false, showSendToCloud: false, responsive: true };
  const drawn = new WeakMap();

  // Plotly cannot read light-dark(), so the browser resolves each token on a real element.
  function resolve(token, probe) {
    if (token === "var(--font)") return getComputedStyle(probe).fontFamily;
    probe.style.color = token;
    const { color } = getComputedStyle(probe);
    probe.style.color = "";
    return color;
  }

  async function draw(chart) {
    const source = document.getElementById(chart.dataset.chart);
    if (!source) return;
    const state = resolve("var(--text)", chart) + source.textContent;
    if (drawn.get(chart) === state) return;
    const isNew = !drawn.has(chart);
    drawn.set(chart, state);
    const themed = (key, value) => (key !== "name" && /^var\(--[\w-]+\)$/.test(value) ? resolve(value, chart) : value);
    const { data, layout } = JSON.parse(source.textContent, themed);
    await Plotly.react(chart, data, { ...layout, uirevision: "kept" }, config);
    if (isNew) {
      chart.on("plotly_click", ({ points }) => {
        const link = points.find((point) => point.y && point.customdata)?.customdata;
        if (link) location.assign(link);
      });
    }
  }

  const drawAll = () => document.querySelectorAll("[data-chart]").forEach(draw);

  document.addEventListener("htmx:afterSettle", drawAll);
  document.body.addEventListener("theme", drawAll);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
  drawAll();
})();
