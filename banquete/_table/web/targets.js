// Cells of the square that can be chosen, by pointer or by keyboard. Each target has a `cell`, a `label` and `choose`,
// and may have a `mark` to show, the `tile` that it would take, and the `cells` that it would fill.
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

function drawTargets(kit, targets, kind = "lit") {
  const drawn = targets.map(({cell: [x, y], label, mark, tile, cells, hasPigeon, choose}, place) => {
    const attributes = {class: `target ${kind}${tile?.income ? " raise" : ""}`, role: "button", "aria-label": label, tabindex: place ? -1 : 0};
    const target = add($("#board"), "g", {...attributes, "data-cell": `${x},${y}`, "data-focus": `${x},${y}`});
    add(target, "path", {d: `M${x} ${y}h1v1h-1Z`, fill: "transparent"});  // the whole cell takes a tap
    add(target, "rect", {x: x + .05, y: y + .05, width: .9, height: .9, rx: .16});
    if (mark) add(target, "text", {x: x + .5, y: y + (tile ? .64 : .5), "font-size": mark.length > 2 ? .38 : .48}, mark);
    if (tile) add(target, "text", {x: x + .24, y: y + .25, "font-size": .32, class: "price"}, tile.price);
    if (hasPigeon) drawPicture(target, "pigeon", {transform: `translate(${x + .78} ${y + .18}) scale(.7)`});
    explained(target, kit, label, kind === "lit" && "target", hasPigeon ? kit.meanings.pigeon_cell : "");
    target.onpointerenter = target.onfocus = () => cells?.forEach(cell => markCell(cell, "region"));
    target.onpointerleave = target.onblur = () => unmark("region");
    target.onkeydown = event => {
      if (event.key === "Enter" || event.key === " ") target.dispatchEvent(new MouseEvent("click", {bubbles: true}));
      else if (event.key in ARROWS) drawn[nearestThatWay(targets, [x, y], ARROWS[event.key])]?.focus();
      else return;
      event.preventDefault();
    };
    return clickable(target, choose);
  });
}

function nearestThatWay(targets, [x, y], [dx, dy]) {
  const costs = targets.map(({cell: [u, v]}) => {
    const ahead = (u - x) * dx + (v - y) * dy, aside = Math.abs((u - x) * dy) + Math.abs((v - y) * dx);
    return ahead > 0 ? ahead + 3 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : -1;
}

function drawSign([x, y], sign, kind = "") {
  const group = add($("#board"), "g", {class: `sign ${kind}`});
  add(group, "circle", {cx: x + .5, cy: y + .5, r: .42});
  add(group, "text", {x: x + .5, y: y + .53, "font-size": .55}, sign);
}

function footprint(kit, kind, [x, y]) {
  const isDown = isAmong(kit.ring.down, [x, y]);
  return Array.from({length: kit.restaurants[kind].length}, (_, step) => isDown ? [x, y + step] : [x + step, y]);
}
