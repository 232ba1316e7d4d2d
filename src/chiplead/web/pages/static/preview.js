// Shows what a form's settings would come to, as they are changed.

const PAUSE_MS = 200;

for (const holder of document.querySelectorAll("[data-preview]")) {
  const form = /** @type {HTMLFormElement} */ (holder.closest("form"));
  let timer = 0;
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    try {
      const body = new FormData(form);
      const reply = await fetch(holder.getAttribute("data-preview") ?? "", { method: "POST", body });
      const markup = reply.ok ? await reply.text() : "";
      if (mine === asked) holder.innerHTML = markup;
    } catch {
      holder.replaceChildren();
    }
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
  window.addEventListener("pageshow", refresh);
}
