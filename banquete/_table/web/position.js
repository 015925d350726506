// Setting up a position by clicking. `editor.draft` has the keys of a position file, and the server says what cannot be.
let editor;

const STORED = "position", MOST_UNDONE = 200;

async function showPosition() {
  editor = {seat: 0, tool: null, checks: 0, unfolded: new Set(), history: []};
  layTable();
  for (const id of ["plan", "setting", "shared"]) add($("#left"), "div", {class: "panel", id});
  document.body.classList.add("takes-runs");
  button($("#more"), say("rules"), () => showRules(editor.kit), {id: "rules"});
  offerAsking();
  const picker = add($("#more"), "input", {type: "file", accept: ".json", hidden: ""});
  picker.onchange = async () => {
    try { await openDraft({position: JSON.parse(await picker.files[0].text())}); }
    catch (error) { error instanceof Refusal ? explain(error) : notify(say("not_a_position")); }
    picker.value = "";
  };
  button($("#more"), say("open_file"), () => picker.click());
  button($("#more"), say("save_file"), saveDraft, {id: "save"});
  button($("#more"), say("clear"), async () => openDraft({position: await blankDraft()}), {id: "clear"});
  button($("#tools"), `↶ ${say("undo")}`, undoEdit, {id: "undo"});
  const first = async () => openDraft({position: await blankDraft()}), stored = storedDraft();
  await (stored ? openDraft(stored).catch(error => isAway(error) ? Promise.reject(error) : first()) : first());
}

// An earlier release kept a draft under the name of its rules.
function storedDraft() {
  const {name} = page.lobby.rulesets[0], older = localStorage[`position ${name}`];
  return localStorage[STORED] ? JSON.parse(localStorage[STORED]) : older && {position: {...JSON.parse(older), rules: name}};
}

function blankDraft(name = editor.kit?.name, players = editor.draft?.players ?? page.lobby.lineup.length) {
  const {rulesets} = page.lobby, rules = rulesets.find(each => each.name === name) ?? rulesets[0];
  return ask("/position", {rules: rules.name, players: rules.counts.includes(players) ? players : rules.counts.at(-1)});
}

const asRequest = () => ({position: editor.draft, corrections: editor.corrections});

// The server reads it first, so the page only ever holds a draft that it can draw.
async function openDraft(request, isUndone = false) {
  const {kit, corrections, ...checked} = await ask("/position/kit", {}, request), {file} = checked;
  const seats = file.seats.map(seat => ({hand: [], pigeons: [], objectives: [], claimed: [], ...seat}));
  const restaurants = (file.restaurants ?? []).map(each => ({terraces: [], ...each}));
  if (editor.draft && !isUndone) remember();
  const draft = {turn: {}, discards: [], common_objectives: [], blocked: [], ...structuredClone({...file, seats, restaurants})};
  Object.assign(editor, {kit, checked, corrections, draft, seat: Math.min(editor.seat, file.players - 1), advice: null, asked: null});
  editor.checks += 1;
  localStorage[STORED] = JSON.stringify(asRequest());
  $("#screen").ariaBusy = false;
  notify();
  drawLegend(emptied("#legend"), kit);
  drawEditor();
}

function remember() {
  editor.history = [...editor.history.slice(-MOST_UNDONE), JSON.stringify(asRequest())];
}

async function undoEdit() {
  await openDraft(JSON.parse(editor.history.at(-1)), true);
  editor.history.pop();
  drawEditor();
}

// Another table size keeps all that has been entered for the seats that stay.
async function changePlayers(players) {
  const {position, corrections} = structuredClone(asRequest()), rival = (await blankDraft()).seats.at(-1);
  const resized = (items, spare) => Array.from({length: players}, (_, seat) => items[seat] ?? spare);
  const restaurants = position.restaurants.filter(({owner}) => owner < players)
    .map(each => ({...each, terraces: each.terraces.filter(([, , seat]) => seat < players)}));
  Object.assign(position, {players, restaurants, seats: resized(position.seats, rival), to_move: Math.min(position.to_move, players - 1)});
  await openDraft({position, corrections: resized(corrections, {})});
}

// The server writes out the very draft that is on the screen, since its last answer may have been for an older one.
async function saveDraft() {
  const checked = await ask("/position/check", {}, asRequest()).catch(error => isAway(error) ? notify(say("not_saved")) : explain(error));
  if (!checked) return;
  const file = new Blob([JSON.stringify(checked.file, null, 1)], {type: "application/json"});
  Object.assign(document.createElement("a"), {href: URL.createObjectURL(file), download: "position.json"}).click();
}

async function edit(change) {
  const own = editor, check = ++own.checks;
  remember();
  change(own.draft);
  Object.assign(own, {advice: null, asked: null});
  localStorage[STORED] = JSON.stringify(asRequest());
  $("#screen").ariaBusy = true;
  drawEditor();
  await checkDraft(own, check);
}

// While the server is away, it keeps asking.
async function checkDraft(own, check, wasAway = false) {
  try {
    const checked = await ask("/position/check", {}, asRequest());
    if (check !== own.checks) return;
    if (wasAway) notify();
    own.checked = checked;
    $("#screen").ariaBusy = false;
    drawEditor();
  } catch (error) {
    if (!wasAway) explain(error);
    const visit = page.visit;
    if (isAway(error)) setTimeout(() => visit === page.visit && check === own.checks && checkDraft(own, check, true), RETRY);
  }
}

function drawEditor() {
  keepingFocus(() => {
    const {kit, draft, checked, advice} = editor, tiles = draft.seats.map(() => []);
    draft.restaurants.forEach(({terraces}, number) => terraces.forEach(([x, y, seat]) => tiles[seat]?.push([x, y, number])));
    const restaurants = draft.restaurants.map(({kind, owner, at}) => [kind, owner, footprint(kit, kind, at)]);
    drawBoard(kit, {restaurants, tiles, blocked: draft.blocked});
    if (editor.tool) drawTargets(kit, everyCell(kit).map(cellToEdit), "plain");
    if (editor.asked) drawSign(editor.asked.cell, "?");
    $("#where").textContent = say("rules_named", kit);
    $("#undo").disabled = !editor.history.length;
    for (const {cell} of checked.faults) cell && drawSign(cell, "!", "bad");
    advice?.plan.forEach(({cell}, step) => cell && drawSign(cell, step + 1, "good"));
    drawPlan(emptied("#plan"));
    drawSetting(emptied("#setting"));
    drawSharedCards(emptied("#shared"));
    drawSeatsCards(emptied("#seats"));
    drawPieces(emptied("#dock"));
    if ($("#piled")) drawFaults(emptied("#piled"), ({is_miscount}) => is_miscount);
    setLens();
  }, "#get-plan");
}

function drawFaults(parent, belongs) {
  for (const text of new Set(editor.checked.faults.filter(belongs).map(fault => fault.text))) add(parent, "p", {class: "fault", role: "alert"}, `⚠ ${text}`);
}

function drawPlan(box) {
  box.hidden = !editor.advice;
  if (!editor.advice) return;
  const {plan, options} = editor.advice;
  add(box, "h2", {}, say("plan"));
  const steps = add(box, "ol");
  for (const {words, reasons, is_firm} of plan) add(add(steps, "li", {}, words + (is_firm ? "" : " *")), "small", {}, reasons);
  if (plan.some(({is_firm}) => !is_firm)) add(box, "small", {}, say("may_change"));
  add(box, "h2", {}, editor.advice.heading);
  const list = add(box, "ul");
  for (const {words, figure, is_level} of options) add(add(list, "li", {}, words), "small", {}, figure + (is_level ? `, ${say("level")}` : ""));
  add(box, "small", {}, say("options_note"));
}
