// Under `hql-book serve`: reloads the page after a new build, and shows why a build failed.
(() => {
  const shown = document.currentScript.dataset.build;
  const problems = document.createElement("pre");
  problems.className = "problems";

  async function look() {
    try {
      const status = await (await fetch("/-/status")).json();
      // A reload would discard what the reader has typed.
      if (status.build !== shown && !document.querySelector(".example textarea")) return location.reload();
      if (problems.textContent !== status.problems) problems.textContent = status.problems;
      if (!status.problems) problems.remove();
      else if (!problems.isConnected) document.body.append(problems);
      setTimeout(look, 400);
    } catch {
      // The server has stopped, and may be started again.
      setTimeout(look, 3000);
    }
  }
  look();
})();
