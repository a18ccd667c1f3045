// The cards of code: copy buttons, the carets of diagnostics, the diff that a link leads to, and colours.
(() => {
  // An escaped character, a string in double quotes, the word '…', or another string in single quotes.
  const QUOTED = /\\.|"(?:[^"\\]|\\.)*"|(?<!\S)('(?:…|\.\.\.)')(?![^\s|&;<>])|'[^']*'/gs;

  const textIn = (pane) => pane.querySelector("textarea")?.value ?? book.textOf(pane.querySelector("pre"));
  const forShell = (word) => `'${word.replaceAll("'", "'\\''")}'`;

  // What runs by itself: a program with its shared code, and a command with that program in place of '…'.
  function runnableText(pane) {
    const parts = [...pane.parentElement.querySelectorAll(".shared, .program")];
    const program = parts.map(textIn).join("\n");
    if (pane.matches(".program")) return program;
    if (!pane.matches(".command") || !parts.length) return textIn(pane);
    return textIn(pane).replace(QUOTED, (quoted, placeholder) => (placeholder ? forShell(program) : quoted));
  }

  function addCopyButton(pane) {
    if (!pane.querySelector("pre") || !navigator.clipboard) return;
    const button = book.element("button", {className: "copy", type: "button"}, "Copy");
    button.onclick = async () => {
      button.textContent = await navigator.clipboard.writeText(runnableText(pane)).then(() => "Copied", () => "Not copied");
      setTimeout(() => (button.textContent = "Copy"), 1500);
    };
    pane.append(button);
  }

  // Scrolls source lines sideways, if their carets start beyond the edge or just before it.
  function showCarets(excerpt) {
    const carets = excerpt.querySelector(".carets");
    if (!carets) return;
    const {left, width} = carets.getBoundingClientRect();
    const start = left - excerpt.getBoundingClientRect().left + excerpt.scrollLeft;
    const room = excerpt.clientWidth;
    if (start + Math.min(width, room / 2) > room) excerpt.scrollLeft = start - room / 3;
  }

  // Readies panes that are in the page. All are changed before any is measured, to lay it out once.
  book.preparePanes = (panes) => {
    panes.forEach(addCopyButton);
    panes.forEach((pane) => pane.querySelectorAll(".excerpt").forEach(showCarets));
  };

  // Unfolds the diff that the address names, with as much of its example as fits above it.
  function showFailure() {
    const verdict = document.querySelector(".verdict > :target")?.parentElement;
    if (!verdict) return;
    verdict.open = true;
    verdict.closest(".card").scrollIntoView();
    verdict.scrollIntoView({block: "nearest"});
  }

  book.preparePanes([...document.querySelectorAll(".pane")]);
  addEventListener("hashchange", showFailure);
  // Before that, the browser is still scrolling to the target itself.
  addEventListener("load", () => requestAnimationFrame(showFailure));
  addEventListener("DOMContentLoaded", () => document.querySelector("code[data-language]") && book.load("colour.js"));
})();
