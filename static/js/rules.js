// The rule editor: line numbers, the mark of a fault, and keeping unsaved text safe.
(() => {
  const form = document.getElementById("rules-form");
  const { text: editor, revision } = form.elements;
  const [numbers, fault] = [".rules-numbers", ".rules-fault"].map((selector) => form.querySelector(selector));
  const [verdict, outcome, badge] = ["verdict", "saved", "unsaved"].map((id) => document.getElementById(`rules-${id}`));
  const row = parseFloat(getComputedStyle(editor).lineHeight);
  let saved = "unsaved" in form.dataset ? null : editor.value;
  let sent, faultyLine, lineCount;

  const lines = () => editor.value.split("\n");
  const joined = (text, more) => (text && !text.endsWith("\n") ? `${text}\n` : text) + more;

  // Only the numbers in view are drawn, as there may be tens of thousands.
  function draw() {
    const first = Math.floor(editor.scrollTop / row);
    const length = Math.min(Math.ceil(editor.clientHeight / row) + 1, lineCount - first);
    numbers.replaceChildren(...Array.from({ length }, (_, index) => {
      const line = first + index + 1;
      return Object.assign(document.createElement("span"), { textContent: line, className: line === faultyLine ? "faulty" : "" });
    }));
    numbers.firstChild?.style.setProperty("margin-top", `${first * row - editor.scrollTop}px`);
    fault.style.translate = `0 ${(faultyLine - 1) * row - editor.scrollTop}px`;
    fault.style.left = `${-editor.scrollLeft}px`;
  }

  function mark({ line, column } = {}) {
    faultyLine = Number(line);
    fault.hidden = !line;
    editor.setAttribute("aria-invalid", Boolean(line));
    const characters = [...(lines()[line - 1] ?? "")];
    fault.firstChild.textContent = characters.slice(0, column - 1).join("");
    fault.lastChild.textContent = characters.slice(column - 1).join("").match(/^\s*\S+/)?.[0] ?? "  ";
    draw();
  }

  function refresh() {
    lineCount = lines().length;
    if (badge) badge.hidden = editor.value === saved;
    if (editor.value.trim()) document.getElementById("rules-empty")?.remove();
    draw();
  }

  function go(line, column = 1) {
    const all = lines();
    const before = all.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const place = before + [...(all[line - 1] ?? "")].slice(0, column - 1).join("").length;
    editor.focus();
    editor.setSelectionRange(place, column > 1 ? place : before + (all[line - 1] ?? "").length);
    editor.scrollTop = (line - 4) * row;
    editor.scrollIntoView({ block: "nearest" });
  }

  function append(more) {
    editor.value = joined(editor.value, more);
    editor.scrollTop = editor.scrollHeight;
    editor.dispatchEvent(new Event("input", { bubbles: true }));
  }

  editor.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(editor);
  editor.addEventListener("input", () => {
    outcome.querySelector("[data-saved], [data-fault]")?.remove();
    mark();
    refresh();
  });
  addEventListener("beforeunload", (event) => editor.value !== saved && event.preventDefault());
  form.addEventListener("htmx:beforeSend", ({ target }) => target === form && (sent = editor.value));

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    const [done, added] = ["[data-saved]", "[data-added]"].map((selector) => target.querySelector(selector));
    if (target === outcome) verdict.replaceChildren();
    if (target === verdict && outcome.querySelector("[data-saved], [data-fault]")) verdict.replaceChildren();
    else if (target === verdict || target === outcome) mark(target.querySelector("[data-fault]")?.dataset);
    if (done) [saved, revision.value] = [sent, done.dataset.saved];
    if (added) {
      // The server appended these lines. If it had other changes too, the next save reports them.
      if (revision.value === added.dataset.before) revision.value = added.dataset.revision;
      saved &&= joined(saved, "");
      if (saved !== null) saved += added.textContent;
      append(added.textContent);
    }
    if (done || added) htmx.trigger(document.body, "rules-changed");
    refresh();
  });

  document.addEventListener("click", (event) => {
    const control = event.target.closest("[data-go], [data-append], [data-open=rules-share]");
    const { go: line, column, append: source, seen, open } = control?.dataset ?? {};
    if (line) {
      event.preventDefault();
      go(Number(line), Number(column ?? 1));
    }
    if (source) append(`${document.getElementById(source).textContent}\n`);
    if (seen) {
      revision.value = seen;
      outcome.replaceChildren();
    }
    if (open) {
      const field = document.querySelector("#rules-share [type=number]");
      field.value = editor.value.slice(0, editor.selectionStart).split("\n").length;
      if (!lines()[field.value - 1].trim() && field.value > 1) field.value -= 1;
      field.form.requestSubmit();
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "s" && (event.ctrlKey || event.metaKey) && event.target === editor && !editor.readOnly) {
      event.preventDefault();
      form.querySelector(".form-actions button").click();
    }
    if (["Enter", " "].includes(event.key) && event.target.matches(".rules-graph [role=button]")) {
      event.preventDefault();
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  });

  const graph = document.getElementById("rules-graph");
  for (const type of ["pointerover", "focusin"]) {
    graph.addEventListener(type, ({ target }) => {
      const node = target.closest("[data-node]")?.dataset.node;
      graph.querySelectorAll("[data-ends]").forEach((edge) => edge.classList.toggle("lit", edge.dataset.ends.split(" ").includes(node)));
    });
  }

  refresh();
  mark(outcome.querySelector("[data-fault]")?.dataset);
})();
