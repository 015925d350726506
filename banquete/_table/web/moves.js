// The dock: what the rivals did, what a person is asked, the moves on offer, and their own cards.
function drawDock(dock) {
  const {kit, state, hint} = game, mover = state.table.to_move, name = kit.names[mover], news = state.story.filter(({is_news}) => is_news);
  drawLesson(dock);
  if (state.warning) add(dock, "p", {id: "warning", role: "status"}, `⚑ ${state.warning}`);
  const asked = add(dock, "div", {id: "asked"}), prompt = add(asked, "p", {id: "prompt", "aria-live": "polite"});
  if (hint) add(asked, "p", {id: "hinted", role: "status"}, `★ ${hint.label}. ${because(hint)}`);
  const offers = add(asked, "div", {id: "offers", role: "group", "aria-label": say("actions")});
  badge(prompt, kit, mover);
  if (state.turn) prompt.append(state.people.length > 1 ? ` ${name}: ` : " ", drawOffers(offers, state.turn));
  else if (!state.people.includes(mover)) prompt.append(" ", say("waiting", {name}));
  else {
    prompt.append(" ", say("pass_to", {name}));
    button(offers, say("show_cards"), () => (game.viewer = mover, catchUp()), {class: "main", id: "reveal"});
    add(offers, "small", {}, say("handover", {name}));
  }
  const told = add(dock, "div", {id: "news"});  // for a phone, on which the story is out of sight
  for (const turn of news) {
    if (!state.turn || state.turn.phase === "draw") drawTurn(told, kit, turn);
    for (const cell of turn.cells) $(`#board [data-at="${cell}"]`)?.classList.add("latest");
  }
  if (state.seat !== null) drawHand(dock, state.table.seats[state.seat], state);
}

const showSquare = () => $("#square").scrollIntoView({block: "nearest"});
const because = ({reasons}) => reasons && say("because", {reasons});

function offerMove(element, {move, label}) {
  Object.assign(element.dataset, {move, focus: move});
  element.classList.toggle("hinted", move === game.hint?.move);
  element.ariaLabel = label;
  return clickable(element, () => play(move));
}

const pick = picked => { game.picked = picked; drawGame(); };

// Returns what to ask.
function drawOffers(box, turn) {
  const {kit, picked} = game, {offers} = turn;
  if (picked) {
    const question = picked.kind ? drawOpening(box, turn, picked) : drawWhichRestaurant(box, picked.terraces);
    button(box, `← ${say("cancel")}`, () => pick(null), {id: "back"});
    return question;
  }
  const draws = add(box, "div", {class: "hand-of-cards"});
  for (const offer of offers.filter(({cell, verb}) => !cell && verb !== "discard")) drawOffer(offer.verb === "draw" ? draws : box, offer);
  for (const kind of new Set(offers.filter(({verb}) => verb === "open").map(({card}) => card))) {
    const {name} = kit.restaurants[kind];
    const opening = button(box, say("open", {name}), () => pick({kind}), {"data-open": kind, "data-focus": kind, class: "action"});
    add(opening, "small", {}, gainsOf(kit, kind));
    explained(opening, kit, name, "restaurant");
  }
  for (const [verb, reason] of Object.entries(turn.barred))
    add(box.parentNode, "p", {class: "barred", "data-barred": verb}, reason).prepend(add(box, "b", {}, `${say(`barred_${verb}`)}: `));
  drawCells(offers.filter(({verb}) => verb === "terrace" || verb === "block"));
  return turn.prompt;
}

function drawOffer(box, offer) {
  const {kit, state} = game, {verb, card, label, note} = offer;
  if (verb === "draw" && card) return offerMove(drawResource(box, kit, card, "button"), offer);
  if (verb === "draw") return offerMove(explained(add(box, "button", {class: "card resource back"}, say("deck")), kit, say("deck"), "deck"), offer);
  const element = offerMove(add(box, "button", {class: offer.is_futile ? "action futile" : "action"}, verb === "keep" ? say("keep") : label), offer);
  if (verb === "keep") drawObjective(element, kit, card, state);
  if (note) add(element, "small", {}, note);
  const lesson = kit.lessons[verb === "share" ? "keep_or_share" : verb];
  explained(element, kit, label, verb === "coin" ? "coin" : null, note ?? lesson?.text);
}

// A pigeon is never spent without asking.
function drawOpening(box, {offers, spends}, {kind, spendsPigeon}) {
  const {kit} = game, {name} = kit.restaurants[kind];
  if (spends[kind] && !spendsPigeon) {
    button(box, say("spend_pigeon"), () => pick({kind, spendsPigeon: true}), {id: "spend", class: "main"});
    return say("ask_pigeon", {name, pigeon: kit.pigeons[spends[kind]].name});
  }
  drawCells(offers.filter(({verb, card}) => verb === "open" && card === kind));
  return say("ask_site", {name});
}

function drawWhichRestaurant(box, offers) {
  const [x, y] = offers[0].cell;
  for (const offer of offers) add(offerMove(add(box, "button", {class: "action"}, terraceName(offer)), offer), "small", {}, tileText(game.kit, offer.tile));
  drawSign([x, y], "?");
  return say("ask_restaurant", {x, y});
}

const terraceName = ({restaurant}) => restaurantName(game.kit, game.state.table.board.restaurants[restaurant]);

function drawCells(offers) {
  const {kit} = game, byCell = new Map();
  for (const offer of offers) byCell.set(`${offer.cell}`, [...byCell.get(`${offer.cell}`) ?? [], offer]);
  drawTargets(kit, [...byCell.values()].map(here => {
    const [{cell, verb, card, move, tile}] = here, place = say("cell", {x: cell[0], y: cell[1]});
    if (verb === "block") return {cell, label: place, mark: "×", hasPigeon: isAmong(kit.pigeon_cells, cell), choose: () => play(move)};
    if (verb === "open") return {cell, label: place, mark: "+", cells: footprint(kit, card, cell), choose: () => play(move)};
    const label = `${place}: ${here.map(offer => `${terraceName(offer)} (${tileText(kit, offer.tile)})`).join(", ")}`;
    const marks = here.length > 1 ? {mark: "…", choose: () => pick({terraces: here})} : {mark: `+${tile.points}`, tile, choose: () => play(move)};
    return {cell, label, hasPigeon: isAmong(kit.pigeon_cells, cell), ...marks};
  }));
  if (offers.length) showSquare();
  const hinted = offers.find(({move}) => move === game.hint?.move);
  if (hinted) $(`[data-cell="${hinted.cell}"]`).classList.add("hinted"), $(".target.hinted").scrollIntoView({block: "nearest"});
}

function drawHand(dock, {hand, pigeons, objectives, claimed}, prospects) {
  const {kit, state: {turn}} = game, box = add(dock, "div", {id: "hand"});
  add(box, "h2", {}, kit.words.hand);
  const cards = add(box, "div", {class: "hand-of-cards"});
  for (const key of hand) {
    const offer = turn?.offers.find(({verb, card}) => verb === "discard" && card === key);
    const card = drawResource(cards, kit, key, offer ? "button" : "span");
    if (offer) offerMove(card, offer);
  }
  const kept = add(box, "div", {class: "cards"});
  if (turn?.phase !== "set_up") for (const key of objectives) drawObjective(kept, kit, key, prospects);
  for (const key of pigeons) drawPigeon(kept, kit, key);
  for (const key of claimed) drawClaimed(kept, kit, key);
}
