// Light or dark. This runs before the page is drawn, so that it never flashes the other theme.
(() => {
  const html = document.documentElement;
  html.classList.add("js");
  // Storage throws where the reader has turned it off; the choice then lasts for the page.
  try {
    if (localStorage["hql-book-theme"]) html.dataset.theme = localStorage["hql-book-theme"];
  } catch {}

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".bar .theme")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    html.dataset.theme = (html.dataset.theme ?? system) === "dark" ? "light" : "dark";
    try {
      localStorage["hql-book-theme"] = html.dataset.theme;
    } catch {}
  });
})();
