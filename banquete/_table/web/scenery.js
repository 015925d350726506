// Draws the game's pictures, each round the origin in units of one cell. PICTURES is our own markup, never a user's.
function drawPicture(parent, name, attributes = {}) {
  add(parent, "g", attributes).innerHTML = PICTURES[name];
}

// An ingredient that is not the box's has no picture.
function drawIcon(parent, key) {
  if (!Object.hasOwn(PICTURES, `resource-${key}`)) return;
  const svg = add(parent, "svg", {class: "icon", viewBox: "-.5 -.5 1 1", "aria-hidden": true});
  drawPicture(svg, `resource-${key}`);
  return svg;
}

// Its awning is on the lower side.
function drawFacade(group, length, color) {
  add(group, "rect", {x: -length / 2 + .02, y: -.5, width: length - .04, height: .72, rx: .06, fill: color, stroke: "#0008", "stroke-width": .04});
  for (let at = 0; at < length; at++) drawPicture(group, "awning", {color, transform: `translate(${at + .5 - length / 2} 0)`});
}
