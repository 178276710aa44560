// Runs on a partner's page: a launcher, and a panel that frames the chat page. See docs/widget.md.
(async () => {
  const script = document.currentScript;
  const home = new URL(script.src).origin;
  const { avatar } = script.dataset;
  const language = script.dataset.language || document.documentElement.lang || navigator.language;
  const storageKey = `brainhub:${avatar}`;
  const phone = matchMedia("(max-width: 30rem), (max-height: 30rem)");

  async function call(path, options) {
    const url = `${home}/w/${avatar}${path}?${new URLSearchParams({ language })}`;
    return (await fetch(url, { credentials: "omit", ...options })).json();
  }

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function iconButton(className, label, outline) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", outline);
    svg.append(path);
    return make("button", { className, type: "button", title: label, ariaLabel: label }, svg);
  }

  // Where storage is blocked, the visitor is known until the page is left.
  let visitor = "";
  function remembered(id) {
    visitor = id || visitor;
    try {
      if (id) localStorage.setItem(storageKey, id);
      return localStorage.getItem(storageKey) ?? visitor;
    } catch {
      return visitor;
    }
  }

  const look = await call("").catch((error) => ({ error }));
  if (look.error) return console.warn(`Brainhub: ${look.error.message}`);
  if (!document.body) await new Promise((ready) => document.addEventListener("DOMContentLoaded", ready));

  const launcher = iconButton("widget-launcher", look.open, "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z");
  const closer = iconButton("widget-close", look.close, "M6 6l12 12M18 6L6 18");
  const body = make("div", { className: "widget-body" });
  const bar = make("header", {}, make("strong", {}, look.name), closer);
  const panel = make("dialog", { className: "widget-panel", ariaLabel: look.open }, bar, body);
  const styles = make("link", { rel: "stylesheet", href: new URL("../css/widget.css", script.src) });
  const host = make("brainhub-widget", { lang: look.language });
  let frame = null;
  let attempts = 0;

  const focusFrame = () => panel.open && frame?.contentWindow?.postMessage("brainhub:focus", home);

  async function begin() {
    const attempt = ++attempts;
    const sent = new URLSearchParams({ identity: script.dataset.identity ?? "", visitor: remembered() });
    const visit = await call("/visits", { method: "POST", body: sent }).catch(() => ({ error: { message: look.offline } }));
    if (attempt !== attempts) return;
    if (visit.error) return body.replaceChildren(make("p", { role: "alert" }, visit.error.message));
    remembered(visit.visitor);
    frame = make("iframe", { src: home + visit.url, title: look.open, onload: focusFrame });
    body.replaceChildren(frame);
  }

  function open() {
    // On a phone the panel covers the page, which must then be out of the keyboard's reach too.
    if (phone.matches) panel.showModal();
    else panel.show();
    launcher.ariaExpanded = "true";
    if (frame) focusFrame();
    else begin();
  }

  launcher.ariaExpanded = "false";
  launcher.addEventListener("click", () => (panel.open ? panel.close() : open()));
  closer.addEventListener("click", () => panel.close());
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && panel.close());
  panel.addEventListener("close", () => {
    launcher.ariaExpanded = "false";
    launcher.focus();
  });
  addEventListener("message", ({ source, data }) => {
    if (frame && source === frame.contentWindow && data === "brainhub:close") panel.close();
  });

  // A page that signs its user in or out, or renews the token, sets `data-identity` on the tag.
  new MutationObserver(() => {
    attempts += 1;
    frame = null;
    body.replaceChildren();
    if (panel.open) begin();
  }).observe(script, { attributeFilter: ["data-identity"] });

  host.style.setProperty("--widget-colour", look.colour);
  host.style.setProperty("--widget-on-colour", look.on_colour);
  const root = host.attachShadow({ mode: "open" });
  styles.addEventListener("load", () => root.append(launcher, panel), { once: true });
  root.append(styles);
  document.body.append(host);
})();
