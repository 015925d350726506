// The dock: what a person is asked, the moves on offer, and their own cards.
const QUIET = 700;  // milliseconds
function drawDock(dock) {
  const {kit, state} = game, mover = state.table.to_move, name = kit.names[mover];
  const asked = add(dock, "div", {id: "asked"}), prompt = add(asked, "p", {id: "prompt", "aria-live": "polite"});
  const offers = add(asked, "div", {id: "offers", role: "group", "aria-label": say("actions")});
  badge(prompt, kit, mover);
  const tell = text => add(prompt, "span", {}, ` ${text}`);
  if (state.turn) tell((state.people.length > 1 ? `${name}: ` : "") + drawOffers(offers, state.turn));
  else if (!state.people.includes(mover)) tell(say("waiting", {name}));
  else {
    tell(say("pass_to", {name}));
    afterQuiet(button(offers, say("show_cards"), () => (game.viewer = mover, catchUp()), {class: "main", id: "reveal"}));
  }
  if (game.hint) add(prompt, "span", {id: "hinted"}, `★ ${say("hinted", game.hint)}`);
  if (state.seat !== null) drawHand(add(dock, "div", {id: "hand", "aria-label": say("your_hand")}), state.table.seats[state.seat]);
}

// The taps or keys that ended a turn must not also show the next hand, however many follow.
function afterQuiet(element) {
  const listening = new AbortController();
  let timer;
  const enable = () => {
    listening.abort();
    element.disabled = false;
    if (page.byKeyboard) element.focus();
  };
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(enable, QUIET);
  };
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, restart, {capture: true, signal: listening.signal});
  element.disabled = true;
  restart();
}

function offerMove(element, {move, label}) {
  Object.assign(element.dataset, {move, focus: move});
  element.classList.toggle("hinted", move === game.hint?.move);
  if (label) element.ariaLabel = label;
  return clickable(element, () => play(move));
}

const pick = picked => { game.picked = picked; drawGame(); };

// Returns what to ask.
function drawOffers(box, turn) {
  const {kit, picked} = game, {offers, phase} = turn, back = () => button(box, `← ${say("cancel")}`, () => pick(null), {id: "back"});
  if (picked?.kind) {
    drawCells(offers.filter(({verb, card}) => verb === "open" && card === picked.kind));
    back();
    return say("ask_site", {name: kit.restaurants[picked.kind].name});
  }
  if (picked?.terraces) {
    for (const offer of picked.terraces) offerMove(add(box, "button", {}, terraceName(offer)), offer);
    drawSign(picked.terraces[0].cell, "?");
    back();
    return say("ask_restaurant", {x: picked.terraces[0].cell[0], y: picked.terraces[0].cell[1]});
  }
  for (const offer of offers.filter(({cell, verb}) => !cell && verb !== "discard")) {
    if (offer.verb === "draw" && offer.card) offerMove(drawResource(box, kit, offer.card, "button"), offer);
    else if (offer.verb === "draw") offerMove(add(box, "button", {class: "card resource back"}, say("deck")), offer);
    else {
      const isKept = offer.verb === "keep", element = offerMove(add(box, "button", {}, isKept ? say("keep") : offer.label), offer);
      if (isKept) drawObjective(element, kit, offer.card);
    }
  }
  for (const kind of new Set(offers.filter(({verb}) => verb === "open").map(({card}) => card)))
    button(box, say("open", kit.restaurants[kind]), () => pick({kind}), {"data-open": kind, "data-focus": kind});
  for (const card of document.querySelectorAll("#market .card")) {
    const offer = offers.find(each => each.verb === "draw" && each.card === card.dataset.resource);
    if (offer) clickable(card, () => play(offer.move)).classList.add("offered");
  }
  const terraces = offers.filter(({verb}) => verb === "terrace");
  drawCells(terraces);
  const variant = phase === "action" && turn.actions_left === 1 ? "_last" : phase === "build" && !terraces.length ? "_spent" : "";
  return say(`ask_${phase}${variant}`, turn);
}

function nextPrice(number) {
  const {kit, state: {table, seat, turn}} = game, {row} = kit.restaurants[table.board.restaurants[number][0]];
  return turn.phase === "build" ? kit.rows[row].cost[table.seats[seat].taken[row]] : 0;
}

function terraceName({restaurant}) {
  const [kind, owner] = game.state.table.board.restaurants[restaurant];
  return `${"ABCDE"[owner]}${restaurant} ${game.kit.restaurants[kind].name} (${nextPrice(restaurant)})`;
}

function drawCells(offers) {
  const byCell = new Map();
  for (const offer of offers) byCell.set(`${offer.cell}`, [...byCell.get(`${offer.cell}`) ?? [], offer]);
  drawTargets([...byCell.values()].map(here => {
    const [{cell, verb, card, move, restaurant}] = here, place = say("cell", {x: cell[0], y: cell[1]});
    if (verb === "open") return {cell, label: place, mark: "+", cells: footprint(game.kit, card, cell), choose: () => play(move)};
    const label = `${place}: ${here.map(terraceName).join(", ")}`, isOne = here.length === 1;
    const hasPigeon = isAmong(game.kit.ground.filter(([, , , mark]) => mark === "·"), cell);
    return {cell, label, hasPigeon, mark: isOne ? nextPrice(restaurant) : "…", choose: () => isOne ? play(move) : pick({terraces: here})};
  }));
  const hinted = offers.find(({move}) => move === game.hint?.move);
  if (hinted) drawSign(hinted.cell, "★", "good");
}

function drawHand(box, {hand}) {
  const {kit, state: {turn}} = game, cards = add(box, "div", {class: "cards"});
  add(cards, "h2", {}, say("your_hand"));
  for (const key of hand) {
    const offer = turn?.offers.find(({verb, card}) => verb === "discard" && card === key);
    const card = drawResource(cards, kit, key, offer ? "button" : "span");
    if (offer) offerMove(card, offer);
  }
}
