// Draws a table: the square into #board, the shared cards into #centre and the seats into #seats.
// `kit` holds the components. Every string goes in as text, so a name can never become markup.
const $ = selector => document.querySelector(selector);
const SVG = "http://www.w3.org/2000/svg";

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const emptied = selector => ($(selector).replaceChildren(), $(selector));
const markCell = ([x, y], kind) => add($("#board"), "rect", {class: kind, x, y, width: 1, height: 1});
const badge = (parent, kit, seat) =>
  add(parent, "span", {class: "badge", style: `background: ${kit.colours[seat]}; color: ${kit.inks[seat]}`}, "ABCDE"[seat]);

function drawTable(kit, table) {
  drawBoard(kit, table.board);
  drawCentre(kit, table.centre);
  const seats = emptied("#seats");
  table.seats.forEach((seat, number) => drawSeat(seats, kit, seat, number, number === table.to_move));
}

function drawBoard(kit, {restaurants, tiles}) {
  const svg = emptied("#board"), [right, bottom] = kit.ground.at(-1);
  svg.setAttribute("viewBox", `-.6 -.6 ${right + 1.6} ${bottom + 1.6}`);
  svg.classList.remove("focused");
  for (const [x, y, fill, mark] of kit.ground) {
    add(svg, "rect", {x, y, width: 1, height: 1, fill, stroke: "#d9d6ce", "stroke-width": .025});
    if (mark === "·") add(svg, "circle", {cx: x + .5, cy: y + .5, r: .13, fill: "#33566B"});
    else if (mark) add(svg, "text", {x: x + .5, y: y + .5, "font-size": .7, fill: "#33566B"}, mark);
    if (!y) add(svg, "text", {x: x + .5, y: -.3, "font-size": .33, fill: "#63605a"}, x);
    if (!x) add(svg, "text", {x: -.3, y: y + .5, "font-size": .33, fill: "#63605a"}, y);
  }
  const piece = (kind, number, seat, box) => {
    const element = add(svg, "rect", {class: kind, "data-number": number, fill: kit.colours[seat], rx: .08, ...box});
    add(element, "title", {}, `${kit.names[seat]} · ${number} ${kit.restaurants[restaurants[number][0]].name}`);
    element.onpointerenter = element.onpointerleave = event => {
      svg.classList.toggle("focused", event.type === "pointerenter");
      for (const each of svg.querySelectorAll("[data-number]")) each.classList.toggle("served", each.dataset.number == number);
    };
  };
  tiles.forEach((cells, seat) => cells.forEach(([x, y, number]) => {
    piece("tile", number, seat, {x: x + .08, y: y + .08, width: .84, height: .84});
    add(svg, "text", {x: x + .5, y: y + .52, "font-size": .36, fill: kit.inks[seat]}, "ABCDE"[seat] + number);
  }));
  restaurants.forEach(([kind, owner, cells], number) => {
    const [x, y] = cells[0], [endX, endY] = cells.at(-1), cx = (x + endX + 1) / 2, cy = (y + endY + 1) / 2;
    const label = `${"ABCDE"[owner]}${number} ${kit.restaurants[kind].name}`;
    piece("restaurant", number, owner,
      {x: x + .04, y: y + .04, width: endX - x + .92, height: endY - y + .92, stroke: "#222", "stroke-width": .05});
    add(svg, "text", {x: cx, y: cy, "font-size": Math.min(.46, 1.6 * cells.length / label.length), fill: kit.inks[owner],
      transform: `rotate(${endY > y ? -90 : 0} ${cx} ${cy})`}, label);
  });
}

function drawResource(parent, kit, key, tag = "span") {
  const card = add(parent, tag, {class: "card resource", "data-resource": key}), icons = add(card, "span", {class: "icons"});
  for (const part of key.split("/")) drawIcon(icons, part);
  add(card, "span", {}, kit.resources[key].replaceAll("/", "/\u200b"));
  return card;
}

function drawPigeon(parent, kit, key) {
  return add(parent, "span", {class: "card pigeon", title: kit.pigeons[key].text}, `● ${kit.pigeons[key].name}`);
}

function drawObjective(parent, kit, key, isClaimed = false) {
  const {name, text, points, shape} = kit.objectives[key];
  const card = add(parent, "span", {class: `card objective${isClaimed ? " claimed" : ""}`, title: text, "data-objective": key});
  if (isClaimed) return add(card, "span", {title: kit.words.claimed}, `✓ ${name} (${points})`), card;
  if (shape) {
    const svg = add(card, "svg", {class: "shape", width: 6 * shape[0].length, height: 6 * shape.length});
    shape.forEach((row, y) => [...row].forEach((cell, x) =>
      cell === "#" && add(svg, "rect", {x: 6 * x, y: 6 * y, width: 5, height: 5})));
  }
  add(add(card, "span", {}, `${name} (${points})`), "small", {}, shape ? "" : text);
  return card;
}

function drawCentre(kit, {market, common, majorities, supply, opened}) {
  const centre = emptied("#centre"), part = (title, tag, attributes) => (add(centre, "h2", {}, title), add(centre, tag, attributes));
  const offer = part(kit.words.market, "div", {class: "cards", id: "market"});
  for (const card of market) drawResource(offer, kit, card);
  const shared = part(kit.words.common, "div", {class: "cards", id: "common"});
  for (const key of common) drawObjective(shared, kit, key);

  const contests = part(`${kit.words.majorities} · ${kit.majority_points.join(" / ")}`, "table", {id: "majorities"});
  const heads = add(contests, "tr");
  add(heads, "th");
  kit.names.forEach((_, seat) => badge(add(heads, "th"), kit, seat));
  for (const [key, counts] of Object.entries(majorities)) {
    const row = add(contests, "tr", {tabindex: 0}), most = Math.max(1, ...counts);
    add(row, "th", {}, kit.majorities[key].name);
    for (const count of counts) add(row, "td", {class: count === most ? "leads" : ""}, count);
    row.onpointerenter = row.onfocus = () => kit.majorities[key].cells.forEach(cell => markCell(cell, "region"));
    row.onpointerleave = row.onblur = () => document.querySelectorAll(".region").forEach(cell => cell.remove());
  }

  const stock = part(`${kit.words.supply} · ${opened} / ${kit.to_end} ${kit.words.opened}`, "table", {id: "supply"});
  const titles = add(stock, "tr");
  for (const title of ["", kit.words.points, kit.words.income.toLowerCase()]) add(add(titles, "td"), "small", {}, title);
  for (const [key, left] of Object.entries(supply).sort(([one], [other]) => kit.restaurants[one].cost.length - kit.restaurants[other].cost.length)) {
    const card = kit.restaurants[key], row = add(stock, "tr", {class: left ? "" : "gone", "data-restaurant": key});
    const cell = add(row, "td", {}, `${left} × ${card.name} (${kit.rows[card.row].name})`);
    const recipe = add(cell, "small", {class: `recipe${card.cost.every(key => Object.hasOwn(ICONS, key)) ? " has-icons" : ""}`});
    card.cost.forEach((key, place) => drawIcon(recipe, key, card.recipe[place]));
    add(recipe, "span", {}, ` ${card.recipe.join(", ")}`);
    if (card.power) add(cell, "small", {class: "power"}, card.power);
    add(row, "td", {}, card.points);
    add(row, "td", {}, `+${card.income}`);
  }
}

function drawSeat(parent, kit, seat, number, isToMove) {
  const box = add(parent, "section", {class: `seat${isToMove ? " to-move" : ""}`, style: `--seat: ${kit.colours[number]}`});
  const top = add(box, "div");
  badge(top, kit, number);
  add(top, "span", {class: "name"}, kit.names[number]);
  add(top, "span", {class: "income"}, `${kit.words.income} ${seat.income}`);
  add(top, "strong", {title: kit.words.points}, seat.score);

  const rows = add(box, "div", {class: "rows"});
  const cheapestFirst = Object.entries(seat.taken).sort(([one], [other]) => kit.rows[one].cost[0] - kit.rows[other].cost[0]);
  for (const [key, taken] of cheapestFirst) {
    const {name, cost, points, scores} = kit.rows[key];
    add(rows, "span", {}, name);
    const track = add(rows, "div", {class: "row", role: "img", "aria-label": `${name}: ${taken} / ${cost.length}`});
    cost.forEach((price, place) => add(track, "span", {
      class: place < taken ? "taken" : points[place] === "+" ? "raise" : "",
      title: points[place] === "+" ? `${kit.words.income} +1` : `${scores[place + 1] - scores[place]} ${kit.words.points}`,
    }, price));
  }

  // Cards that may not be seen come as a number.
  const cards = add(box, "div", {class: "cards"});
  const held = (kind, draw) => Array.isArray(seat[kind]) ? seat[kind].forEach(draw)
    : seat[kind] && add(cards, "span", {class: "card back", title: kit.words.hidden}, `${kit.words[kind]}: ${seat[kind]}`);
  held("hand", card => drawResource(cards, kit, card));
  held("pigeons", card => drawPigeon(cards, kit, card));
  held("objectives", key => drawObjective(cards, kit, key));
  for (const key of seat.claimed) drawObjective(cards, kit, key, true);
  return box;
}
