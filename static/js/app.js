// The shell's behaviour. Listeners sit on the document, so markup that htmx swaps in needs no set-up.
(() => {
  const root = document.documentElement;
  const words = document.getElementById("toasts").dataset;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const on = (type, selector, handle, options) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    }, options);

  // Toasts. Errors stay until they are dismissed.
  function expire(element) {
    if (element.matches(".error")) return;
    setTimeout(() => (element.matches(":hover, :focus-within") ? expire(element) : element.remove()), 6000);
  }

  function toast(text, level = "success") {
    all(".toast").filter((shown) => shown.firstElementChild.textContent === text).forEach((shown) => shown.remove());
    const element = document.getElementById("toast-template").content.firstElementChild.cloneNode(true);
    element.classList.add(level);
    element.firstElementChild.textContent = text;
    document.getElementById("toasts").append(element);
    expire(element);
  }

  all(".toast").forEach(expire);
  on("click", ".toast button", (button) => button.closest(".toast").remove());
  document.addEventListener("toast", ({ detail }) => toast(detail.text ?? detail.value, detail.level));
  for (const type of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(type, () => toast(words.offline, "error"));
  }
  document.addEventListener("htmx:responseError", ({ detail }) => {
    const known = { 403: words.forbidden, 404: words.missing, 413: words.tooLarge, 429: words.tooMany };
    toast(known[detail.xhr.status] ?? words.failed, "error");
  });

  // The theme lives in a cookie, so that the server sends the right one and nothing flashes.
  on("click", "[data-set-theme]", (button) => {
    const theme = button.dataset.setTheme;
    root.dataset.theme = theme;
    document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
    all("[data-set-theme]").forEach((each) => each.setAttribute("aria-pressed", each.dataset.setTheme === theme));
    document.body.dispatchEvent(new CustomEvent("theme", { detail: theme }));
  });

  // The drawer that holds the sidebar on phones.
  function setDrawer(open) {
    if (open === document.body.classList.contains("drawer-open")) return;
    const opener = document.querySelector(".topbar [data-drawer]");
    document.body.classList.toggle("drawer-open", open);
    all(".topbar, .main, .skip-link").forEach((behind) => (behind.inert = open));
    opener.setAttribute("aria-expanded", open);
    (open ? document.querySelector(".sidebar summary") : opener).focus();
  }

  on("click", "[data-drawer]", (element) => setDrawer(element.dataset.drawer === "open"));
  matchMedia("(max-width: 56rem)").addEventListener("change", () => setDrawer(false));

  // Menus.
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const chosen = type === "click" && target.closest(".menu-item");
      all(".menu[open]").forEach((menu) => (menu.open = menu.contains(target) && !chosen));
    });
  }
  document.addEventListener("keydown", (event) => {
    const menu = document.querySelector(".menu[open]");
    if (event.key === "Escape" && !menu) setDrawer(false);
    if (!menu) return;
    if (event.key === "Escape") {
      event.preventDefault();
      menu.open = false;
      menu.querySelector("summary").focus();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const items = all("a, button", menu);
      const index = items.indexOf(document.activeElement);
      items.at(event.key === "ArrowDown" ? (index + 1) % items.length : Math.max(index, 0) - 1).focus();
    }
  });

  // A live region marked `data-patient` is not redrawn under someone's hands: it asks again a little later.
  on("htmx:beforeSwap", "[data-patient]", (region, event) => {
    if (event.target !== region || !region.querySelector(".menu[open], :focus-visible, :is(button, summary):hover")) return;
    event.detail.shouldSwap = false;
    setTimeout(() => htmx.ajax("GET", region.getAttribute("hx-get"), { source: region }), 3000);
  });

  // Dialogs and confirmation.
  on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
  on("click", "[data-close]", (button) => button.closest("dialog").close());

  function confirmThen(question, source, proceed) {
    const dialog = document.getElementById("confirm");
    const button = dialog.querySelector("[value=yes]");
    dialog.querySelector("p").textContent = question;
    button.textContent = source.dataset.confirmLabel ?? button.dataset.label;
    dialog.returnValue = "";
    dialog.addEventListener("close", () => dialog.returnValue === "yes" && proceed(), { once: true });
    dialog.showModal();
  }

  let confirmedForm = null;
  on("submit", "form[data-confirm]", (form, event) => {
    if (form === confirmedForm) return;
    event.preventDefault();
    event.stopPropagation();
    confirmThen(form.dataset.confirm, form, () => {
      confirmedForm = form;
      form.requestSubmit(event.submitter);
      confirmedForm = null;
    });
  }, { capture: true });
  document.addEventListener("htmx:confirm", (event) => {
    const { question, elt, issueRequest } = event.detail;
    if (!question) return;
    event.preventDefault();
    confirmThen(question, elt, () => issueRequest(true));
  });

  on("change", "form[data-autosubmit]", (form) => form.requestSubmit());

  on("click", "[data-copy]", async (button) => {
    const source = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(source.value ?? source.textContent);
      toast(words.copied);
    } catch {
      // Browsers offer the clipboard only over HTTPS and on localhost.
      if (source.select) source.select();
      else getSelection().selectAllChildren(source);
      toast(words.copyByHand, "info");
    }
  });

  // What new markup needs: local times, labels for table cells on phones, and dialogs that arrive open.
  const timeFormats = {
    datetime: { dateStyle: "medium", timeStyle: "short" },
    date: { dateStyle: "medium" },
    time: { timeStyle: "short" },
  };

  function enhance() {
    const locale = navigator.languages.find((tag) => tag.startsWith(root.lang.slice(0, 2))) ?? root.lang;
    const format = (moment, options) => moment.toLocaleString(locale.split("@")[0], options);
    for (const time of all("time[data-local]")) {
      const moment = new Date(time.dateTime);
      time.textContent = format(moment, timeFormats[time.dataset.local]);
      time.title = format(moment, { dateStyle: "full", timeStyle: "long" });
      delete time.dataset.local;
    }
    for (const cell of all(".table > tbody td:not(:first-child, .actions, [data-label], [colspan])")) {
      cell.dataset.label = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex]?.textContent.trim() ?? "";
    }
    for (const dialog of all("dialog[data-show]")) {
      delete dialog.dataset.show;
      dialog.showModal();
    }
  }

  enhance();
  document.addEventListener("htmx:load", enhance);
  window.brainhub = { toast, enhance };
})();
