// Setting up a position by clicking. `editor.draft` has the keys of a position file, and the server says what cannot be.
let editor;

function blankDraft(players, kit) {
  const seats = Array.from({length: players}, () => ({hand: [], pigeons: [], objectives: [], claimed: []}));
  seats.slice(1).forEach(seat => Object.assign(seat, {hand: Array(4).fill("?"), objectives: ["?"]}));
  const table = {market: [], discards: [], common_objectives: [], restaurants: []};
  return {players, round: 1, to_move: 0, first_seat: kit.lowest_first ? 0 : undefined, turn: {}, majority_card: Object.keys(kit.majority_cards)[0], ...table, seats};
}

async function showPosition() {
  const key = `position ${page.lobby.rules}`, players = page.lobby.lineup.length;
  editor = {key, seat: 0, tool: null, checks: 0, unfolded: new Set()};
  layTable();
  for (const id of ["plan", "setting", "shared"]) add($("#left"), "div", {class: "panel", id});
  offerRules(() => editor.kit);
  const picker = add($("#tools"), "input", {type: "file", accept: ".json", hidden: ""});
  picker.onchange = async () => {
    try { await openDraft(JSON.parse(await picker.files[0].text())); }
    catch (error) { error instanceof Refusal ? explain(error) : notify(say("not_a_position")); }
    picker.value = "";
  };
  button($("#tools"), say("open_file"), () => picker.click());
  button($("#tools"), say("save_file"), saveDraft, {id: "save"});
  button($("#tools"), say("clear"), () => startDraft(editor.draft.players), {id: "clear"});
  await (localStorage[key] ? openDraft(JSON.parse(localStorage[key])).catch(() => startDraft(players)) : startDraft(players));
}

async function startDraft(players) {
  if (editor.draft?.restaurants.length && !confirm(say("sure"))) return drawEditor();
  await openDraft(blankDraft(players, await ask("/kit", {players})));
}

// The server reads it first, so the page only ever holds a draft that it can draw.
async function openDraft(draft) {
  const checked = await ask("/position/check", {}, draft), kit = await ask("/kit", {players: checked.file.players});
  const {rules, ...own} = checked.file, blank = blankDraft(own.players, kit);
  const seats = own.seats.map(seat => ({...structuredClone(blank.seats[0]), ...seat}));
  const restaurants = (own.restaurants ?? []).map(each => ({terraces: [], ...each}));
  Object.assign(editor, {kit, checked, draft: {...blank, ...own, seats, restaurants}, seat: 0, advice: null});
  notify();
  await edit(() => {});
}

function saveDraft() {
  const file = new Blob([JSON.stringify(editor.checked.file, null, 1)], {type: "application/json"});
  Object.assign(document.createElement("a"), {href: URL.createObjectURL(file), download: "position.json"}).click();
}

async function edit(change) {
  const own = editor, check = ++own.checks;
  change(own.draft);
  own.advice = null;
  localStorage[own.key] = JSON.stringify(own.draft);
  $("#screen").ariaBusy = true;
  drawEditor();
  try {
    const checked = await ask("/position/check", {}, own.draft);
    if (check !== own.checks) return;
    own.checked = checked;
    $("#screen").ariaBusy = false;
    drawEditor();
  } catch (error) {
    explain(error);
  }
}

function drawEditor() {
  keepingFocus(() => {
    const {kit, draft, checked, advice} = editor, tiles = draft.seats.map(() => []);
    draft.restaurants.forEach(({terraces}, number) => terraces.forEach(([x, y, seat]) => tiles[seat]?.push([x, y, number])));
    drawBoard(kit, {restaurants: draft.restaurants.map(({kind, owner, at}) => [kind, owner, footprint(kit, kind, at)]), tiles});
    if (editor.tool) drawTargets(kit.ground.map(([x, y]) => cellToEdit([x, y])), "plain");
    for (const {cell} of checked.faults) cell && drawSign(cell, "!", "bad");
    advice?.plan.forEach(({cell}, step) => cell && drawSign(cell, step + 1, "good"));
    drawPlan(emptied("#plan"));
    drawSetting(emptied("#setting"));
    drawSharedCards(emptied("#shared"));
    drawSeatsCards(emptied("#seats"));
    drawPieces(emptied("#dock"));
  }, "#get-plan");
}

function cellToEdit(cell) {
  const {kit, tool} = editor, isRestaurant = Object.hasOwn(kit.restaurants, tool.kind);
  const choose = () => edit(draft => {
    notify();
    if (isRestaurant) draft.restaurants.push({kind: tool.kind, owner: editor.seat, at: cell, terraces: []});
    else if (tool.erases) takeAway(draft, cell);
    else placeTerrace(draft, cell);
  });
  return {cell, label: say("cell", {x: cell[0], y: cell[1]}), cells: isRestaurant ? footprint(kit, tool.kind, cell) : null, choose};
}

function takeAway(draft, cell) {
  const served = draft.restaurants.find(({terraces}) => isAmong(terraces, cell));
  if (served) return served.terraces = served.terraces.filter(each => !isAmong([cell], each));
  const number = draft.restaurants.findLastIndex(({kind, at}) => isAmong(footprint(editor.kit, kind, at), cell));
  if (number >= 0) draft.restaurants.splice(number, 1);
}

// It goes to the nearest restaurant. A second click on the same cell gives it to the next one that it could be for.
function placeTerrace(draft, cell) {
  if (!draft.restaurants.length) return notify(say("no_restaurant"));
  const old = draft.restaurants.find(({terraces}) => terraces.some(each => isAmong([cell], each) && each[2] === editor.seat));
  if (draft.restaurants.some(({terraces}) => isAmong(terraces, cell))) takeAway(draft, cell);
  const steps = cells => Math.min(...cells.map(([x, y]) => Math.abs(x - cell[0]) + Math.abs(y - cell[1])));
  const distance = ({kind, at, owner, terraces}) =>
    Math.min(steps(terraces), steps(footprint(editor.kit, kind, at)) + .2) + (owner === editor.seat ? 0 : editor.kit.for_any ? .1 : .5);
  const nearest = draft.restaurants.toSorted((one, other) => distance(one) - distance(other));
  const fitting = nearest.filter((each, place) => !place || distance(each) < 2);
  fitting[(fitting.indexOf(old) + 1) % fitting.length].terraces.push([...cell, editor.seat]);
}

function drawPieces(dock) {
  const {kit, tool, checked} = editor, asked = add(dock, "div", {id: "asked"});
  const use = changes => () => { Object.assign(editor, changes); drawEditor(); };
  add(asked, "p", {id: "prompt"}, !tool ? say("ask_piece") : tool.erases ? say("ask_erase")
    : tool.kind ? say("ask_restaurant_piece", kit.restaurants[tool.kind]) : say("ask_terrace_piece"));
  const offers = add(asked, "div", {id: "offers"}), whose = add(offers, "span", {role: "group", "aria-label": say("whose"), id: "whose"});
  kit.names.forEach((name, seat) => badge(
    button(whose, "", use({seat}), {"aria-pressed": seat === editor.seat, "aria-label": name, "data-focus": `seat ${seat}`}), kit, seat));
  const tools = [["terrace", `■ ${say("terrace")}`, {}], ...Object.entries(kit.restaurants).filter(([, {copies}]) => copies)
    .map(([kind, {name}]) => [`open ${kind}`, name, {kind}]), ["erase", `✕ ${say("erase")}`, {erases: true}]];
  for (const [id, text, own] of tools) button(offers, text, use({tool: {id, ...own}}), {"aria-pressed": id === tool?.id, "data-focus": id});
  drawFaults(asked, ({where}) => where.startsWith("restaurants"), 2);
  const asking = button(dock, say("get_plan"), async () => {
    if (editor.checked.faults.length) return notify(say("mend_first"));
    const check = editor.checks;
    Object.assign(asking, {disabled: true, textContent: say("thinking")});
    try {
      const advice = await ask("/position/advice", {}, editor.draft);
      if (check === editor.checks && advice.plan) Object.assign(editor, {advice, tool: null});
    } finally {
      if ($("#plan")) drawEditor(), $("#plan").scrollIntoView({block: "nearest"});
    }
  }, {id: "get-plan", class: checked.faults.length ? "" : "main"});
}

function drawFaults(parent, belongs, most = Infinity) {
  for (const {text} of editor.checked.faults.filter(belongs).slice(0, most)) add(parent, "p", {class: "fault", role: "alert"}, `⚠ ${text}`);
}

function drawPlan(box) {
  box.hidden = !editor.advice;
  if (!editor.advice) return;
  const {plan, options} = editor.advice;
  add(box, "h2", {}, say("plan"));
  const steps = add(box, "ol");
  for (const {words, reasons, is_firm} of plan) add(add(steps, "li", {}, words + (is_firm ? "" : " *")), "small", {}, reasons);
  if (plan.some(({is_firm}) => !is_firm)) add(box, "small", {}, say("may_change"));
  add(box, "h2", {}, say("options"));
  const list = add(box, "ul");
  for (const {words, chance, is_level} of options) add(add(list, "li", {}, words), "small", {}, chance + (is_level ? `, ${say("level")}` : ""));
  add(box, "small", {}, say("options_note", editor.advice));
}
