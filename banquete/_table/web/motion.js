// Shows pieces and cards on their way, unless the browser asks for less motion. The table is already drawn as it ends up.
const FLIGHT = 420, STAGGER = 130, MOST_DELAY = 900;  // milliseconds
const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const middleOf = element => {
  const {left, top, width, height} = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
};

function showMotion(kit, moves, viewer) {
  if (!wantsMotion()) return;
  moves.filter(({verb, cell}) => cell || verb === "draw" || verb === "discard").forEach(({seat, verb, card, cell}, order, all) => {
    const timing = {duration: FLIGHT, delay: order * Math.min(STAGGER, MOST_DELAY / all.length), easing: "ease-out", fill: "backwards"};
    const panel = $("#standings").children[seat], hand = seat === viewer && $("#hand") || panel;
    if (cell) flyPiece($(`#board [data-at="${cell}"]`), panel, timing);
    else flyCard(kit, card, ...verb === "draw" ? [$("#market"), hand] : [hand, $("#market")], timing);
  });
}

// The board is in units of a cell, and a piece comes in from the side on which its owner sits.
function flyPiece(piece, from, timing) {
  if (!piece) return;
  const [[x, y], [toX, toY]] = [from, piece].map(middleOf), cell = cellsOnScreen().a;
  piece.animate([{translate: `${(x - toX) / cell}px ${(y - toY) / cell}px`, opacity: 0}, {opacity: 1, offset: .3}, {translate: "0 0"}], timing);
}

function flyCard(kit, key, from, to, timing) {
  const card = key ? drawResource(document.body, kit, key) : add(document.body, "span", {class: "card resource back"});
  const [start, end] = [from, to].map(middleOf).map(([x, y]) => `${x}px ${y}px`);
  card.classList.add("flying");
  const frames = [{translate: start, opacity: 0}, {opacity: 1, offset: .15}, {opacity: 1, offset: .85}, {translate: end, opacity: 0}];
  card.animate(frames, timing).finished.finally(() => card.remove());
}
