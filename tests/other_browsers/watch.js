// Runs before a page's own scripts, and keeps its errors where they outlast the page.
{
  const note = (words) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${words}\n`;
  };
  const failedToLoad = (node) => `could not load ${node.src ?? node.href}`;
  addEventListener("error", (event) => note(event.message ?? failedToLoad(event.target)), { capture: true });
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} was violated`));
  const log = console.error;
  console.error = (...words) => {
    note(words.join(" "));
    log(...words);
  };
  sessionStorage.errors ??= "";
}
