// The search dialog. The index is the text of each section, loaded on first use and scanned.
(() => {
  const {element} = book;
  const {anyOf, find} = book.ranking;
  const MOST_RESULTS = 30;
  const input = element("input", {type: "text", placeholder: "Search the book", ariaLabel: "Search the book", spellcheck: false});
  const list = element("ol");
  const status = element("p", {role: "status"});
  const dialog = element("dialog", {className: "search", ariaLabel: "Search"}, input, list, status);
  document.body.append(dialog);
  let loading;

  function marked(text, pattern) {
    return text.split(pattern).map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece));
  }

  function excerpt(text, pattern) {
    const at = Math.max(0, text.search(pattern));
    const start = at < 50 ? 0 : Math.min(at, text.indexOf(" ", at - 50) + 1 || at);
    return (start ? "… " : "") + text.slice(start, start + 170) + (start + 170 < text.length ? " …" : "");
  }

  function result([address, chapter, heading, text], terms) {
    const pattern = anyOf(terms);
    const link = element("a", {href: book.root + address},
      element("b", {}, ...marked(heading, pattern)),
      element("small", {}, chapter === heading ? "" : chapter),
      element("span", {}, ...marked(excerpt(text, pattern), pattern)));
    link.search = new URLSearchParams(terms.map((term) => ["mark", term]));
    return element("li", {}, link);
  }

  async function showResults() {
    if (!book.sections) {
      status.textContent = "Loading the index…";
      await Promise.allSettled([(loading ??= book.load("search-index.js"))]);
      loading = undefined;
    }
    if (!book.sections) {
      status.textContent = "The index did not load. Type or press Enter to try again.";
      return;
    }
    const {found, terms} = find(input.value, book.sections);
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((section) => result(section, terms)));
    list.querySelector("a")?.classList.add("chosen");
    const count = found.length === 1 ? "1 section" : `${found.length || "No"} sections`;
    status.textContent = terms.length ? `${count} found` : "↑ ↓ choose · Enter opens · Esc closes";
  }

  // Waits for the index, and opens nothing if the reader has typed on or left meanwhile.
  async function openChosen() {
    const query = input.value;
    if (!book.sections) await showResults();
    if (dialog.open && input.value === query) list.querySelector(".chosen")?.click();
  }

  function moveChoice(step) {
    const links = [...list.querySelectorAll("a")];
    const chosen = list.querySelector(".chosen");
    if (!chosen) return;
    const next = links.at((links.indexOf(chosen) + step) % links.length);
    chosen.classList.remove("chosen");
    next.classList.add("chosen");
    next.scrollIntoView({block: "nearest"});
  }

  function open() {
    dialog.showModal();
    input.select();
    showResults();
  }

  input.oninput = showResults;
  input.onkeydown = (event) => {
    const action = {ArrowDown: () => moveChoice(1), ArrowUp: () => moveChoice(-1), Enter: openChosen}[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    action();
  };
  dialog.onclick = (event) => {
    if (event.target === dialog || event.target.closest("a")) dialog.close();
  };
  document.querySelector(".bar .find").onclick = open;
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !book.isShortcut(event)) return;
    event.preventDefault();
    open();
  });

  // On the page that a result leads to, mark the terms until Escape.
  const sought = new URLSearchParams(location.search).getAll("mark").filter((term) => term.trim());
  book.markSought = (within) => {
    if (!sought.length) return;
    const pattern = anyOf(sought);
    const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => pattern.test(node.data) && !node.parentElement.closest("button, style, svg"))) {
      text.replaceWith(...marked(text.data, pattern));
    }
  };
  book.markSought(document.querySelector("article"));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !sought.length) return;
    document.querySelectorAll("article mark").forEach((mark) => mark.replaceWith(mark.textContent));
  });
})();
