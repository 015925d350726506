// The panels of a position that is being set up: the turn, the shared cards, and each seat's.
const DECKS = {
  resources: {draw: drawResource, keys: kit => Object.keys(kit.resources), name: (kit, key) => kit.resources[key]},
  pigeons: {draw: drawPigeon, keys: kit => kit.kept_pigeons, name: (kit, key) => kit.pigeons[key].name},
  objectives: {draw: drawObjective, keys: kit => Object.keys(kit.objectives), name: (kit, key) => kit.objectives[key].name, isSingle: true},
};

function field(parent, title) {
  const line = add(parent, "div", {class: "field"});
  add(line, "span", {}, title);
  return line;
}

function stepper(parent, title, id, value, least, change) {
  const line = field(parent, title), step = (sign, key, by) =>
    button(line, sign, () => void edit(() => change(value + by)), {"aria-label": `${title}: ${say(key)}`, "data-focus": `${id} ${key}`});
  step("−", "fewer", -1).disabled = value <= least;
  add(line, "output", {}, value);
  step("+", "more", 1);
}

function drawSetting(box) {
  const {kit, draft} = editor, {turn} = draft, set = change => value => edit(() => change(value));
  const select = (title, id, options, value, change) => choice(field(box, say(title)), say(title), options, value, change, {"data-focus": id});
  add(box, "h2", {}, say("the_game"));
  const rulesets = [...new Set([...page.lobby.rulesets.map(({name}) => name), kit.name])].map(name => [name, name]);
  const underRules = async name => openDraft({...asRequest(), position: {...draft, rules: (await blankDraft(name)).rules}});
  select("rules", "rules", rulesets, kit.name, name => underRules(name).catch(error => (explain(error), drawEditor())));
  select("players", "players", kit.counts.map(n => [n, n]), draft.players, value => changePlayers(Number(value)).catch(explain));
  stepper(box, say("round_title"), "round", draft.round, 1, value => draft.round = value);
  const seats = kit.names.map((name, seat) => [seat, `${letter(seat)} · ${name}`]);
  if (kit.lowest_first) select("first_seat", "first_seat", seats, draft.first_seat, set(value => draft.first_seat = Number(value)));
  if (draft.last_round || editor.checked.faults.some(({where}) => where === "last_round")) {
    const rounds = [["", "?"], ...[draft.round, draft.round + 1].map(round => [round, round])];
    select("last_round_title", "last_round", rounds, draft.last_round ?? "", set(value => draft.last_round = Number(value) || undefined));
  }
  select("to_move", "to_move", seats, draft.to_move, set(value => draft.to_move = Number(value)));
  const moments = Array.from({length: kit.actions}, (_, used) => [kit.actions - used, say("actions_left", {count: kit.actions - used})]);
  const moment = {draw: "", action: turn.actions_left ?? kit.actions}[turn.phase ?? "draw"] ?? "other";
  select("moment", "moment", [["", say("before_draw")], ...moments, ...moment === "other" ? [[moment, say("mid_action")]] : []], moment,
    set(value => draft.turn = value ? {phase: "action", actions_left: Number(value)} : {}));
  if (turn.actions_left < kit.actions) {
    const tick = add(add(box, "label", {class: "field"}, say("has_built")), "input", {type: "checkbox", "data-focus": "built"});
    Object.assign(tick, {checked: turn.builds > 0, onchange: () => edit(() => turn.builds = Number(tick.checked))});
  }
  const cards = Object.entries(kit.majority_cards).map(([key, majorities]) => [key, majorities.map(each => kit.majorities[each].name).join(", ")]);
  select("majority_card", "majority_card", cards, draft.majority_card, set(value => draft.majority_card = value));
  drawFaults(box, ({where}) => /^(round|to_move|turn|ending|first_seat|last_round)/.test(where));
}

function drawPile(parent, title, where, cards, deck, mayBeUnseen = false) {
  const {kit} = editor, {draw, name} = DECKS[deck], line = add(parent, "div", {class: "pile cards"});
  add(line, "small", {}, title);
  const cardButton = (box, key, action, attributes) => {
    const element = button(box, "", action, {class: "bare", ...attributes});
    key === "?" ? add(element, "span", {class: "card back"}, "?") : draw(element, kit, key);
  };
  cards.forEach((key, place) => cardButton(line, key, () => edit(() => cards.splice(place, 1)),
    {"aria-label": say("remove", {name: key === "?" ? say("unseen") : name(kit, key)}), class: "bare removable"}));
  button(line, "+", () => {
    const dialog = openDialog(say("add_to", {title})), options = add(dialog, "div", {class: "cards options"}), held = add(dialog, "p", {role: "status"});
    const tell = () => held.textContent = `${title}: ${cards.map(key => key === "?" ? key : name(kit, key)).join(", ") || "–"}`;
    for (const key of [...mayBeUnseen ? ["?"] : [], ...DECKS[deck].keys(kit)])
      cardButton(options, key, () => {
        if (DECKS[deck].isSingle) dialog.close();
        const unseen = key === "?" ? -1 : cards.indexOf("?");  // naming a card keeps the count
        edit(() => (unseen < 0 ? cards.push(key) : cards[unseen] = key, tell()));
      }, {"data-card": key});
    tell();
    add(dialog, "div", {id: "piled"});
  }, {"aria-label": say("add_to", {title}), "data-focus": where, class: "add"});
  drawFaults(parent, fault => fault.where === where);
}

function drawSharedCards(box) {
  const {kit: {words}, draft} = editor;
  drawPile(box, words.market, "market", draft.market, "resources");
  drawPile(box, words.common, "common_objectives", draft.common_objectives, "objectives");
  drawPile(box, say("discards"), "discards", draft.discards, "resources");
}

function drawSeatsCards(parent) {
  const {kit, draft, checked} = editor;
  draft.seats.forEach((own, number) => {
    const where = `seats[${number}]`, shown = checked.table.seats[number], isMover = number === draft.to_move;
    const box = drawSeat(parent, kit, shown, number, isMover);
    for (const [key, title, deck] of [["hand", kit.words.hand, "resources"], ["pigeons", say("pigeons_held"), "pigeons"], ["objectives", say("own_objectives"), "objectives"]]) {
      if (isMover || own[key].some(card => card !== "?")) drawPile(box, title, `${where}.${key}`, own[key], deck, !isMover);
      else {
        stepper(box, title, `${where}.${key}`, own[key].length, 0, count => own[key] = Array(count).fill("?"));
        drawFaults(box, fault => fault.where === `${where}.${key}`);
      }
    }
    drawPile(box, say("claimed"), `${where}.claimed`, own.claimed, "objectives");
    const more = add(box, "details", editor.unfolded.has(number) ? {open: ""} : {});
    add(more, "summary", {"data-focus": where}, say("rarely_needed")).onclick = () => editor.unfolded[more.open ? "delete" : "add"](number);
    for (const [row, {name}] of Object.entries(kit.rows))
      stepper(more, say("covered", {name}), `${where}.covered.${row}`, own.covered?.[row] ?? 0, 0, count => own.covered = {...own.covered, [row]: count});
    const corrections = editor.corrections[number];
    for (const [key, title, value] of [["pigeons_won", say("pigeons_won"), checked.pigeons_won[number]], ["income", kit.words.income, shown.income]])
      stepper(more, title, `${where}.${key}`, value, 0, wanted => corrections[key] += wanted - value);
    drawFaults(box, fault => fault.where.startsWith(where) && !/\.(hand|pigeons|objectives|claimed)$/.test(fault.where));
  });
}
