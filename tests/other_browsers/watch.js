// Runs before a page's own scripts, and keeps its errors where they outlast the page.
{
  const note = (words) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${words}\n`;
  };
  const failedToLoad = (node) => `could not load ${node.src ?? node.href}`;
  // Firefox reports the prefetches that leaving a page cuts short. The next page loads those files for itself.
  const onError = ({ message, target }) => target.rel !== "prefetch" && note(message ?? failedToLoad(target));
  addEventListener("error", onError, { capture: true });
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} was violated`));
  const log = console.error;
  console.error = (...words) => {
    note(words.join(" "));
    log(...words);
  };
  sessionStorage.errors ??= "";
}
