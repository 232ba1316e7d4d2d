import { el, svg } from "../dom.js";
import { cardName } from "../words.js";

/**
 * The index runs down the left edge, so that it still reads when cards overlap.
 * @param {string} rank
 * @param {string} suit
 */
function face(rank, suit) {
  const pip = `#suit-${suit}`;
  const squeeze = rank === "10" ? { textLength: 35, lengthAdjust: "spacingAndGlyphs" } : null;
  return [
    svg("text", { x: 22, y: 39, ...squeeze }, rank),
    svg("use", { href: pip, x: 8, y: 47, width: 28, height: 28 }),
    "JQK".includes(rank)
      ? svg("use", { href: `#court-${rank}` })
      : svg("use", { href: pip, x: 39, y: 76, width: 54, height: 54 }),
  ];
}

/** @param {string} code Such as "10H", or "??" for a card face down. */
export function card(code) {
  const suit = code.slice(-1);
  const drawing = code === "??" ? [svg("use", { href: "#card-back" })] : face(code.slice(0, -1), suit);
  const node = el(
    "span",
    "HD".includes(suit) ? "playing-card red" : "playing-card",
    // In a cramped place a card is cut short rather than shrunk past reading.
    svg("svg", { viewBox: "0 0 100 140", preserveAspectRatio: "xMinYMin slice" }, ...drawing),
  );
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", cardName(code));
  return node;
}
