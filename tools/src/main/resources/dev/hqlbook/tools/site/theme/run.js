// Under `hql-book serve`: lets the reader edit an example and run it.
addEventListener("beforeunload", (event) => {
  const editors = [...document.querySelectorAll(".example textarea")];
  if (editors.some((editor) => editor.value !== editor.defaultValue)) event.preventDefault();
});

for (const example of document.querySelectorAll(".example")) {
  const {element} = book;
  const caption = example.querySelector("figcaption") ?? example.appendChild(element("figcaption"));
  const {whyNot} = document.currentScript.dataset;
  if (whyNot) {
    caption.append(element("span", {className: "actions unrunnable"}, `No Run button: ${whyNot}.`));
    continue;
  }
  const panes = () => [...example.querySelectorAll(".pane")];
  const original = panes().map((pane) => pane.cloneNode(true));
  const verdicts = [...caption.querySelectorAll(".verdict")];
  const button = (label, onclick, more) => element("button", {type: "button", onclick, ...more}, label);
  const edit = button("Edit", () => openEditors(), {className: "change"});
  const reset = button("Reset", restore, {className: "reset", hidden: true});
  const run = button("Run", submit, {className: "run", title: "Ctrl+Enter"});
  caption.append(element("span", {className: "actions"}, edit, reset, run));

  function replacePanes(fresh) {
    panes().forEach((pane) => pane.remove());
    caption.before(...fresh);
    book.preparePanes(fresh);
  }

  // The verdicts are of the book's example, not of the reader's.
  function markChanged(changed) {
    reset.hidden = !changed;
    verdicts.forEach((verdict) => (verdict.hidden = changed));
  }

  function openEditors(focus = example.querySelector(".program, .command")?.dataset.part) {
    for (const pane of example.querySelectorAll("[data-part]:not(:has(textarea))")) {
      const pre = pane.querySelector("pre");
      const editor = element("textarea", {defaultValue: book.textOf(pre), spellcheck: false, ariaLabel: pane.dataset.part});
      const fit = () => {
        editor.style.height = 0;
        editor.style.height = `${editor.scrollHeight + editor.offsetHeight - editor.clientHeight}px`;
      };
      editor.oninput = fit;
      pre.hidden = true;
      pre.before(editor);
      if (pane.tagName === "DETAILS") pane.open = true;
      fit();
      if (pane.dataset.part === focus) editor.focus();
    }
    edit.hidden = true;
    markChanged(true);
  }

  function restore() {
    replacePanes(original.map((pane) => pane.cloneNode(true)).map((pane) => (pane.querySelector(".copy")?.remove(), pane)));
    edit.hidden = false;
    markChanged(false);
  }

  // Editors stay as they are; each is followed by what its step printed this time.
  function showResults(results) {
    example.querySelectorAll(".result").forEach((pane) => pane.remove());
    for (const [part, html] of Object.entries(results)) {
      const fresh = [...element("div", {innerHTML: html}).children];
      const step = panes().find((pane) => pane.dataset.part === part);
      if (step) step.after(...fresh);
      else caption.before(...fresh);
      book.preparePanes(fresh);
    }
    markChanged(true);
  }

  async function submit() {
    if (run.ariaDisabled) return;
    const editors = [...example.querySelectorAll("textarea")];
    const edits = Object.fromEntries(editors.map((editor) => [editor.parentElement.dataset.part, editor.value]));
    // A disabled button would lose the focus.
    run.ariaDisabled = true;
    try {
      const reply = await fetch("/-/run", {
        method: "POST",
        headers: {"Content-Type": "application/json"},
        body: JSON.stringify({id: example.dataset.id, edits}),
      });
      if (!reply.ok) throw new Error(await reply.text());
      showResults(await reply.json());
    } catch (error) {
      const pane = element("div", {className: "pane error result"}, element("pre", {}, `Not run: ${error.message}`));
      showResults({"": pane.outerHTML});
    } finally {
      run.ariaDisabled = null;
    }
  }

  example.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
  });
}
