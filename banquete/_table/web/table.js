// Draws a table: the square into #board, the shared cards into #centre and the seats into #seats.
// `kit` holds the components, which stay the same for a whole game.
function drawTable(kit, table, prospects = {}, viewer = null) {
  drawBoard(kit, table.board);
  drawCentre(kit, table.centre, prospects);
  const seats = emptied("#seats");
  table.seats.forEach((seat, number) => {
    const box = drawSeat(seats, kit, seat, number, number === table.to_move);
    drawHeldCards(box, kit, seat, number === viewer ? prospects : {});
  });
}

function drawCentre(kit, {market, common, majorities, supply, opened}, prospects) {
  const centre = emptied("#centre");
  const part = (key, tag, attributes = {}, title = kit.words[key]) => {
    const section = explained(add(centre, "section", {class: key}), kit, kit.words[key], key);
    add(section, "h2", {}, title);
    return add(section, tag, {id: key, ...attributes});
  };
  const end = part("end", "div"), track = add(end, "div", {class: "track"});
  for (let place = 0; place < Math.min(kit.to_end, 40); place++) add(track, "span", {class: place < opened ? "taken" : ""});
  const lastRound = kit.last_round ? filled(kit.words.round_of, {count: kit.last_round}) : "";
  add(end, "small", {}, `${filled(kit.words.opened, {opened, count: kit.to_end})}. ${lastRound}`);
  const stock = part("supply", "div");
  for (const [key, left] of supply) drawMenuCard(stock, kit, key, left, prospects);
  const offer = part("market", "div", {class: "cards"});
  for (const card of market) drawResource(offer, kit, card);
  drawMajorities(part("majorities", "table", {}, `${kit.words.majorities} · ${kit.majority_points.join(" / ")} ${kit.words.points}`), kit, majorities);
  const shared = part("common", "div", {class: "cards"});
  for (const key of common) drawObjective(shared, kit, key, prospects);
}

function drawMajorities(table, kit, majorities) {
  const heads = add(table, "tr");
  add(heads, "th");
  kit.names.forEach((_, seat) => badge(add(heads, "th"), kit, seat));
  for (const [key, counts] of Object.entries(majorities)) {
    const {name, cells} = kit.majorities[key], row = explained(add(table, "tr", {tabindex: 0}), kit, name, "majorities"), most = Math.max(1, ...counts);
    add(row, "th", {}, name);
    for (const count of counts) add(row, "td", count === most ? {class: "leads", "aria-label": `${count}, ${kit.words.leads}`} : {}, count);
    row.onpointerenter = row.onfocus = () => (unmark("region"), cells.forEach(cell => markCell(cell, "region")));
    row.onpointerleave = row.onblur = () => document.activeElement !== row && unmark("region");
  }
}

function drawSeat(parent, kit, seat, number, isToMove) {
  const box = add(parent, "section", {class: `seat${isToMove ? " to-move" : ""}`, style: `--seat: ${kit.colours[number]}`});
  const top = add(box, "div");
  badge(top, kit, number);
  add(top, "span", {class: "name"}, kit.names[number]);
  explained(add(top, "span", {class: "income"}, `${kit.words.income} ${seat.income}`), kit, kit.words.income, "income");
  const score = explained(add(top, "span"), kit, kit.words.score, "score");
  add(score, "strong", {}, seat.score);
  add(score, "small", {}, ` ${kit.words.points}`);

  const rows = add(box, "div", {class: "rows"});
  for (const [key, {name, tiles}] of Object.entries(kit.rows)) {
    const taken = seat.taken[key], next = tiles[taken] ? filled(kit.words.row_next, {tile: tileText(kit, tiles[taken])}) : "";
    const row = add(rows, "div", {class: "row", role: "img", "aria-label": `${name}: ${taken} / ${tiles.length}. ${next}`});
    explained(row, kit, `${filled(kit.words.in_row, {name})} (${taken} / ${tiles.length})`, "row", next);
    add(row, "small", {}, name);
    const track = add(row, "div");
    tiles.forEach(({price, points, income}, place) => add(add(track, "span", {class: place < taken ? "taken" : income ? "raise" : ""}, price), "em", {}, points));
  }
  return box;
}

// Cards that may not be seen come as a number.
function drawHeldCards(box, kit, seat, prospects) {
  const cards = add(box, "div", {class: "cards"});
  const held = (kind, draw) => Array.isArray(seat[kind]) ? seat[kind].forEach(draw)
    : seat[kind] && explained(add(cards, "span", {class: "card back"}, `${kit.words[kind]}: ${seat[kind]}`), kit, kit.words[kind], "hidden");
  held("hand", card => drawResource(cards, kit, card));
  held("pigeons", card => drawPigeon(cards, kit, card));
  held("objectives", key => drawObjective(cards, kit, key, prospects));
  for (const key of seat.claimed) drawClaimed(cards, kit, key);
}
