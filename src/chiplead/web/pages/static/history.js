// Checks the proof of each round on the history page.
import { canHash, faultIn, keptPledges } from "./proof.js";

const pledges = keptPledges();

for (const line of document.querySelectorAll("[data-proven]")) {
  const pledge = pledges.findLast(({ round }) => round === line.getAttribute("data-round"));
  const fault = await faultIn(JSON.parse(line.getAttribute("data-proven") ?? ""), pledge);
  const found = [canHash && "The cards follow from the proof.", pledge && "Your seed is in it."];
  line.textContent = fault ? `✗ This round fails its check: ${fault}.` : found.filter(Boolean).join(" ");
  if (!fault && line.textContent) line.prepend("✓ ");
  line.classList.add(fault ? "loss" : "gain");
}
document.getElementById("no-hashes")?.toggleAttribute("hidden", canHash);
