// Under `hql-book serve`: reloads the page after a new build, or says why it does not.
(() => {
  const shown = document.currentScript.dataset.build;
  const problems = Object.assign(document.createElement("pre"), {className: "problems"});
  const paused = Object.assign(document.createElement("p"), {className: "paused", role: "status"});

  function say(notice, text) {
    if (notice.textContent !== text) notice.textContent = text;
    if (!text) notice.remove();
    else if (!notice.isConnected) document.body.append(notice);
  }

  async function look() {
    try {
      const status = await (await fetch("/-/status")).json();
      const stale = status.build !== shown;
      // A reload would discard what the reader has typed.
      if (stale && !document.querySelector(".example textarea")) return location.reload();
      say(paused, stale ? "The book has changed. Live reload is paused until you reset your edits." : "");
      say(problems, status.problems);
      setTimeout(look, 400);
    } catch {
      // It may be started again.
      say(paused, "Live reload is paused: the server does not answer.");
      setTimeout(look, 3000);
    }
  }
  look();
})();
