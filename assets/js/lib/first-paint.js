// Not a module: it must run before the first paint, or a dark page would flash white.
{
  const query = new URLSearchParams(location.search);
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const root = document.documentElement;
  root.dataset.bsTheme = ["light", "dark"].find((name) => name === query.get("theme")) ?? preferred;
  root.toggleAttribute("data-present", query.get("present") === "1");
}
