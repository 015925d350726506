// The dock: what the rivals did, what a person is asked, the moves on offer, and their own cards.
function drawDock(dock) {
  const {kit, state} = game, mover = state.table.to_move, name = kit.names[mover], last = rivalsTurns(state).at(-1);
  drawLesson(dock);
  const news = add(dock, "div", {id: "news"});
  if (last) drawTurn(news, kit, last);
  if (state.warning) add(news, "p", {id: "warning", role: "status"}, `⚑ ${state.warning}`);
  const asked = add(dock, "div", {id: "asked"}), prompt = add(asked, "p", {id: "prompt", "aria-live": "polite"});
  const offers = add(asked, "div", {id: "offers", role: "group", "aria-label": say("actions")});
  badge(prompt, kit, mover);
  const tell = text => add(prompt, "span", {}, ` ${text}`);
  if (state.turn) tell((state.people.length > 1 ? `${name}: ` : "") + drawOffers(offers, state.turn));
  else if (!state.people.includes(mover)) tell(say("waiting", {name}));
  else {
    tell(say("pass_to", {name}));
    afterQuiet(button(offers, say("show_cards"), () => (game.viewer = mover, catchUp()), {class: "main", id: "reveal"}));
    add(offers, "small", {}, say("handover", {name}));
  }
  if (game.hint) add(news, "p", {id: "hinted", role: "status"}, `★ ${say("hinted", game.hint)}`);
  if (state.seat !== null) drawHand(dock, state.table.seats[state.seat], state);
}

function offerMove(element, {move, label}) {
  Object.assign(element.dataset, {move, focus: move});
  element.classList.toggle("hinted", move === game.hint?.move);
  element.ariaLabel = label;
  return clickable(element, () => play(move));
}

const pick = picked => { game.picked = picked; drawGame(); };

// Returns what to ask.
function drawOffers(box, turn) {
  const {kit, picked} = game, {offers, phase} = turn;
  if (picked) {
    const question = picked.kind ? drawOpening(box, turn, picked) : drawWhichRestaurant(box, picked.terraces);
    button(box, `← ${say("cancel")}`, () => pick(null), {id: "back"});
    return question;
  }
  for (const offer of offers.filter(({cell, verb}) => !cell && verb !== "discard")) drawOffer(box, offer);
  for (const kind of new Set(offers.filter(({verb}) => verb === "open").map(({card}) => card))) {
    const {name, points, income} = kit.restaurants[kind];
    const opening = button(box, say("open", {name}), () => pick({kind}), {"data-open": kind, "data-focus": kind, class: "action"});
    add(opening, "small", {}, `${filled(kit.words.card_points, {count: points})} · ${filled(kit.words.card_income, {count: income})}`);
    explained(opening, kit, name, "restaurant");
  }
  for (const [verb, reason] of Object.entries(turn.barred)) {
    const barred = add(box, "span", {class: "barred", "data-barred": verb}, say(`barred_${verb}`));
    add(barred, "small", {}, reason);
  }
  for (const card of $$("#market .card")) {
    const offer = offers.find(each => each.verb === "draw" && each.card === card.dataset.resource);
    if (offer) clickable(card, () => play(offer.move)).classList.add("offered");
  }
  const terraces = offers.filter(({verb}) => verb === "terrace");
  drawCells(terraces);
  const variant = phase === "action" && turn.actions_left === 1 ? "_last" : phase === "build" && !terraces.length ? "_spent" : "";
  return say(`ask_${phase}${variant}`, turn);
}

function drawOffer(box, offer) {
  const {kit, state} = game, {verb, card, label, note} = offer;
  if (verb === "draw" && card) return offerMove(drawResource(box, kit, card, "button"), offer);
  if (verb === "draw") return offerMove(explained(add(box, "button", {class: "card resource back"}, say("deck")), kit, say("deck"), "deck"), offer);
  const element = offerMove(add(box, "button", {class: "action"}, verb === "keep" ? say("keep") : label), offer);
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
  for (const offer of offers) offerMove(add(box, "button", {}, terraceName(offer)), offer);
  drawSign([x, y], "?");
  return say("ask_restaurant", {x, y});
}

function terraceName({restaurant, price}) {
  const [kind, owner] = game.state.table.board.restaurants[restaurant];
  return `${letter(owner)} · ${game.kit.restaurants[kind].name} ${restaurant} (${price})`;
}

function drawCells(offers) {
  const {kit} = game, byCell = new Map();
  for (const offer of offers) byCell.set(`${offer.cell}`, [...byCell.get(`${offer.cell}`) ?? [], offer]);
  drawTargets(kit, [...byCell.values()].map(here => {
    const [{cell, verb, card, move, price}] = here, place = say("cell", {x: cell[0], y: cell[1]});
    if (verb === "open") return {cell, label: place, mark: "+", cells: footprint(kit, card, cell), choose: () => play(move)};
    const label = `${place}: ${here.map(terraceName).join(", ")}`, isOne = here.length === 1;
    return {cell, label, hasPigeon: isAmong(kit.pigeon_cells, cell), mark: isOne ? price : "…", choose: () => isOne ? play(move) : pick({terraces: here})};
  }));
  const hinted = offers.find(({move}) => move === game.hint?.move);
  if (hinted) drawSign(hinted.cell, "★", "good");
}

function drawHand(dock, {hand, pigeons, objectives}, prospects) {
  const {kit, state: {turn}} = game, box = explained(add(dock, "div", {id: "hand"}), kit, say("your_hand"), "hand");
  add(box, "h2", {}, say("your_hand"));
  const cards = add(box, "div", {class: "cards"});
  for (const key of hand) {
    const offer = turn?.offers.find(({verb, card}) => verb === "discard" && card === key);
    const card = drawResource(cards, kit, key, offer ? "button" : "span");
    if (offer) offerMove(card, offer);
  }
  const kept = add(box, "div", {class: "kept"});
  if (turn?.phase !== "set_up") for (const key of objectives) drawObjective(kept, kit, key, prospects);
  for (const key of pigeons) drawPigeon(kept, kit, key);
}
