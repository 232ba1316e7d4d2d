// Fills in the parts of a page that take the room a moment to work out.

for (const holder of document.querySelectorAll("[data-later]")) {
  const reply = await fetch(holder.getAttribute("data-later") ?? "").catch(() => null);
  if (reply?.ok) holder.innerHTML = await reply.text();
  else holder.textContent = "The room could not work this out just now. Reload to try again.";
}

export {};
