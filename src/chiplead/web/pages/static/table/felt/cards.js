import { el, svg } from "../dom.js";
import { cardName } from "../words.js";

/**
 * The index runs down the left edge, so that it still reads when cards overlap.
 * It is a drawing of its own, since it keeps its size when a small card has no room for the rest.
 * @param {string} rank
 * @param {string} suit
 */
function face(rank, suit) {
  const pip = `#suit-${suit}`;
  const squeeze = rank === "10" ? { textLength: 35, lengthAdjust: "spacingAndGlyphs" } : null;
  const picture = "JQK".includes(rank)
    ? svg("use", { href: `#court-${rank}` })
    : svg("use", { href: pip, x: 39, y: 76, width: 54, height: 54 });
  return [
    svg("svg", { class: "card-picture", viewBox: "0 0 100 140" }, picture),
    svg(
      "svg",
      { class: "card-index", viewBox: "0 0 44 77" },
      svg("text", { x: 22, y: 39, ...squeeze }, rank),
      svg("use", { href: pip, x: 8, y: 47, width: 28, height: 28 }),
    ),
  ];
}

const back = () => svg("svg", { viewBox: "0 0 100 140" }, svg("use", { href: "#card-back" }));

/** @param {string} code Such as "10H", or "??" for a card face down. */
export function card(code) {
  const suit = code.slice(-1);
  const drawings = code === "??" ? [back()] : face(code.slice(0, -1), suit);
  const node = el("span", "HD".includes(suit) ? "playing-card red" : "playing-card", ...drawings);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", cardName(code));
  return node;
}
