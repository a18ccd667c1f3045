// The sidebar, the outline and the keys, and the helpers that the other scripts share.
const book = {
  root: document.documentElement.dataset.root,

  element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },

  // A script, since a page opened from a file may not fetch.
  load(name) {
    return new Promise((onload, onerror) =>
      document.head.append(book.element("script", {src: `${book.root}theme/${name}`, onload, onerror})));
  },

  isShortcut(event) {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    return !modified && !event.target.closest("input, textarea, select, dialog");
  },

  // Whether leaving the page would discard what the reader has typed.
  isEditing: () => document.querySelector(".example textarea") !== null,

  // What a pane holds, less our remarks.
  textOf(pre) {
    const copy = pre.cloneNode(true);
    copy.querySelectorAll(".unseen").forEach((remark) => remark.remove());
    return copy.textContent;
  },
};

(() => {
  const sidebar = document.querySelector(".sidebar");
  const current = () => sidebar.querySelector("[aria-current]");

  // A chapter chosen in the sidebar stays under the pointer. Storage throws where it is turned off.
  let clickedAt;
  try {
    clickedAt = sessionStorage["hql-book-sidebar"];
    delete sessionStorage["hql-book-sidebar"];
    sidebar.addEventListener("click", ({target}) => {
      if (target.matches("li > a")) sessionStorage["hql-book-sidebar"] = target.offsetTop - sidebar.scrollTop;
    });
  } catch {}

  function showCurrentChapter() {
    // A narrow screen has no room for the outline, and shows its main entries here.
    const sections = [...document.querySelectorAll(".outline .level-2")];
    const links = sections.map((link) => book.element("a", {href: link.hash}, link.textContent));
    current()?.after(book.element("div", {className: "sections"}, ...links));
    const top = current()?.offsetTop ?? 0;
    if (clickedAt) sidebar.scrollTop = top - clickedAt;
    else if (top > sidebar.clientHeight * 0.8) sidebar.scrollTop = top - sidebar.clientHeight / 2;
  }

  // A page of a long book carries only the chapters near it.
  async function completeSidebar() {
    const here = current()?.href;
    await book.load("contents.js");
    sidebar.innerHTML = book.contents;
    for (const link of sidebar.querySelectorAll("a")) {
      link.href = book.root + link.getAttribute("href");
      if (link.href === here) link.ariaCurrent = "page";
    }
    showCurrentChapter();
  }

  showCurrentChapter();
  if (sidebar.querySelector(".more")) completeSidebar();

  const menu = document.querySelector(".bar .menu");
  const openMenu = (open) => (menu.ariaExpanded = document.body.classList.toggle("menu-open", open));
  document.addEventListener("click", (event) => {
    if (menu.contains(event.target)) {
      event.preventDefault();
      openMenu(menu.ariaExpanded !== "true");
    } else if (!sidebar.contains(event.target) || event.target.closest("a")) {
      openMenu(false);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") openMenu(false);
    const rel = {ArrowLeft: "prev", ArrowRight: "next"}[event.key];
    // In a block that has the focus, the arrows scroll.
    if (rel && book.isShortcut(event) && !event.shiftKey && !event.target.closest("pre, .scroll") && !book.isEditing()) {
      document.querySelector(`.pager [rel=${rel}]`)?.click();
    }
  });

  const outline = [...document.querySelectorAll(".outline a")];
  const headingOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
  function followReader() {
    const reached = outline.findLast((link) => headingOf(link).getBoundingClientRect().top < 140);
    for (const link of outline) link.ariaCurrent = link === reached ? "location" : null;
    if (reached) reached.parentElement.scrollTop = reached.offsetTop - reached.parentElement.clientHeight / 2;
  }
  addEventListener("scroll", followReader, {passive: true});
  followReader();
})();
