// Full-text search. The index is the text of each section, loaded on first use and scanned.
(() => {
  const {element} = book;
  const MOST_RESULTS = 30;
  const input = element("input", {type: "text", placeholder: "Search the book", ariaLabel: "Search the book", spellcheck: false});
  const list = element("ol");
  const status = element("p", {role: "status"});
  const dialog = element("dialog", {className: "search", ariaLabel: "Search"}, input, list, status);
  document.body.append(dialog);
  let loading;

  const wordsOf = (query) => query.split(/\s+/).filter(Boolean);
  const quoted = (word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const anyOf = (words) => new RegExp(`(${words.toSorted((a, b) => b.length - a.length).map(quoted).join("|")})`, "iu");

  function marked(text, pattern) {
    return text.split(pattern).map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece));
  }

  // Zero unless the section has the word. A heading counts most, and a whole word more than a part.
  function scorer(word) {
    const part = new RegExp(quoted(word), "giu");
    const whole = new RegExp(`(?<![\\p{L}\\p{N}_])${quoted(word)}(?![\\p{L}\\p{N}_])`, "giu");
    const weigh = (text) => {
      const parts = text.match(part)?.length;
      return parts ? Math.log2(1 + parts + 4 * (text.match(whole)?.length ?? 0)) : 0;
    };
    return ([, chapter, heading, text]) =>
      (heading.toLowerCase() === word.toLowerCase() ? 20 : 0) + 5 * weigh(heading) + weigh(chapter) + weigh(text);
  }

  function find(words) {
    const scorers = words.map(scorer);
    const found = [];
    for (const section of book.sections) {
      let total = 0;
      const hasAll = scorers.every((score) => {
        const points = score(section);
        total += points;
        return points > 0;
      });
      if (hasAll) found.push({section, total});
    }
    return found.sort((a, b) => b.total - a.total).map((hit) => hit.section);
  }

  function excerpt(text, pattern) {
    const at = Math.max(0, text.search(pattern));
    const start = at < 50 ? 0 : Math.min(at, text.indexOf(" ", at - 50) + 1 || at);
    return (start ? "… " : "") + text.slice(start, start + 170) + (start + 170 < text.length ? " …" : "");
  }

  function result([address, chapter, heading, text], words) {
    const pattern = anyOf(words);
    const link = element("a", {href: book.root + address},
      element("b", {}, ...marked(heading, pattern)),
      element("small", {}, chapter === heading ? "" : chapter),
      element("span", {}, ...marked(excerpt(text, pattern), pattern)));
    link.search = new URLSearchParams({mark: words.join(" ")});
    return element("li", {}, link);
  }

  async function search() {
    status.textContent = "Loading the index…";
    await (loading ??= book.load("search-index.js"));
    const words = wordsOf(input.value);
    const found = words.length ? find(words) : [];
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((section) => result(section, words)));
    list.querySelector("a")?.classList.add("chosen");
    const count = found.length === 1 ? "1 section" : `${found.length || "No"} sections`;
    status.textContent = words.length ? `${count} found` : "↑ ↓ choose · Enter opens · Esc closes";
  }

  function open() {
    dialog.showModal();
    input.select();
    search();
  }

  input.oninput = search;
  input.onkeydown = (event) => {
    const links = [...list.querySelectorAll("a")];
    const chosen = list.querySelector(".chosen");
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (!chosen || event.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step) return chosen.click();
    const next = links.at((links.indexOf(chosen) + step) % links.length);
    chosen.classList.remove("chosen");
    next.classList.add("chosen");
    next.scrollIntoView({block: "nearest"});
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

  // On the page that a result leads to, mark the words until Escape.
  const sought = wordsOf(new URLSearchParams(location.search).get("mark") ?? "");
  if (sought.length) {
    const pattern = anyOf(sought);
    const walker = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => pattern.test(node.data) && !node.parentElement.closest("button, style, svg"))) {
      text.replaceWith(...marked(text.data, pattern));
    }
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") document.querySelectorAll("article mark").forEach((mark) => mark.replaceWith(mark.textContent));
    });
  }
})();
