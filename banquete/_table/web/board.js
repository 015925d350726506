// Draws the square into #board, and its legend.
const markCell = ([x, y], kind) => add($("#board"), "rect", {class: kind, x, y, width: 1, height: 1});
const unmark = kind => $$(`#board .${kind}`).forEach(mark => mark.remove());
const placed = (parent, [x, y], attributes = {}) => add(parent, "g", {transform: `translate(${x + .5} ${y + .5})`, ...attributes});

function boundsOf(cells) {
  const [xs, ys] = [0, 1].map(axis => cells.map(cell => cell[axis]));
  const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return {left, top, width: right - left + 1, height: bottom - top + 1, middle: [(left + right) / 2, (top + bottom) / 2]};
}

const squareOf = kit => boundsOf([...kit.ring.across, ...kit.ring.down, ...kit.paving]);
const cellsPath = cells => cells.map(([x, y]) => `M${x} ${y}h1v1h-1Z`).join("");

const restaurantName = (kit, [kind, , [[x, y]]]) => filled(kit.words.restaurant_at, {name: kit.restaurants[kind].name, x, y});

function drawBoard(kit, {restaurants, tiles, blocked}) {
  const svg = emptied("#board"), square = squareOf(kit);
  svg.setAttribute("viewBox", `${square.left - .6} ${square.top - .6} ${square.width + .8} ${square.height + .8}`);
  svg.classList.remove("focused");
  drawGround(svg, kit, square);
  const showsItsOwn = (piece, number) => piece.onpointerenter = piece.onpointerleave = event => {
    svg.classList.toggle("focused", event.type === "pointerenter");
    for (const each of $$("#board [data-number]")) each.classList.toggle("served", each.dataset.number == number);
  };
  for (const cell of blocked) {
    const mark = explained(add(svg, "g", {class: "blocked", "data-at": `${cell}`}), kit, kit.words.blocked, "blocked");
    drawPicture(placed(mark, cell), "blocked");
  }
  const called = number => restaurantName(kit, restaurants[number]);
  tiles.forEach((cells, seat) => cells.forEach(([x, y, number]) => {
    const tile = add(svg, "g", {class: "tile", "data-number": number, "data-at": `${x},${y}`}), picture = placed(tile, [x, y]);
    drawPicture(picture, "parasol", {color: kit.colours[seat]});
    add(picture, "text", {y: .02, "font-size": .42, fill: kit.inks[seat]}, letter(seat));
    explained(tile, kit, filled(kit.words.terrace_of, {name: kit.names[seat], restaurant: called(number)}), "terrace");
    showsItsOwn(tile, number);
  }));
  restaurants.forEach(([kind, owner, cells], number) => {
    const building = add(svg, "g", {class: "restaurant", "data-number": number, "data-at": `${cells[0]}`});
    drawRestaurant(building, kit, square, cells, owner, `${letter(owner)} · ${kit.restaurants[kind].name}`);
    explained(building, kit, filled(kit.words.restaurant_of, {name: kit.names[owner], restaurant: called(number)}), "restaurant", kit.restaurants[kind].power);
    showsItsOwn(building, number);
  });
}

function drawGround(svg, kit, {left, top, width, height}) {
  add(svg, "rect", {x: left - .6, y: top - .6, width: width + .8, height: height + .8, rx: .35, fill: "#55504b"});
  const area = (cells, name) => {
    const [fill, stroke] = kit.ground[name];
    explained(add(svg, "path", {d: cellsPath(cells), fill, stroke, "stroke-width": .03}), kit, kit.words[name], name);
  };
  const isInside = ([x, y]) => x >= left && x < left + width && y >= top && y < top + height;
  area([...kit.ring.across, ...kit.ring.down], "ring");
  area([...kit.paving, ...kit.decor.flatMap(({cells}) => cells).filter(isInside)], "paving");
  for (let x = left; x < left + width; x++) add(svg, "text", {x: x + .5, y: top - .3, class: "axis"}, x);
  for (let y = top; y < top + height; y++) add(svg, "text", {x: left - .3, y: y + .5, class: "axis"}, y);
  for (const cell of kit.pigeon_cells) drawPicture(explained(placed(svg, cell), kit, kit.words.pigeon_cell, "pigeon_cell"), "pigeon");
  for (const {kind, name, cells, spots} of kit.decor.filter(({cells}) => cells.some(isInside))) {
    const group = explained(add(svg, "g"), kit, name, "decor");
    add(group, "path", {d: cellsPath(cells), fill: kit.ground.paving[1]});
    for (const [x, y, size] of spots) drawPicture(placed(group, [x, y]), kind, {transform: `scale(${size})`});
  }
}

// It faces the middle of the square, and its name is never upside down.
function drawRestaurant(group, kit, square, cells, owner, name) {
  const {middle} = boundsOf(cells), isDown = isAmong(kit.ring.down, cells[0]), axis = isDown ? 0 : 1;
  const isFar = middle[axis] > square.middle[axis], turn = isDown ? (isFar ? 90 : -90) : isFar ? 180 : 0;
  const front = add(placed(group, middle), "g", {transform: `rotate(${turn})`});
  drawFacade(front, cells.length, kit.colours[owner]);
  const size = Math.min(.44, 1.5 * cells.length / name.length);
  add(front, "text", {transform: `translate(0 -.15) rotate(${turn === 180 ? 180 : 0})`, "font-size": size, fill: kit.inks[owner]}, name);
}

function drawLegend(parent, kit) {
  const entry = (name, meaning, picture) => {
    const line = explained(add(parent, "span"), kit, name, meaning);
    drawPicture(add(line, "svg", {viewBox: "-.55 -.55 1.1 1.1", "aria-hidden": true}), picture, {color: kit.colours[0]});
    add(line, "span", {}, name);
  };
  entry(kit.words.terrace, "terrace", "parasol");
  if (kit.pigeon_cells.length) entry(kit.words.pigeon_cell, "pigeon_cell", "pigeon");
  for (const [kind, name] of new Map(kit.decor.map(each => [each.kind, each.name]))) entry(name, "decor", kind);
}
