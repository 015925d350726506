// A game in play: it keeps up with the server, lets the bots move, and draws the table.
const PACES = {slow: 1100, brisk: 500, instant: 0}, POLL = 1500;  // milliseconds
let game;

async function showGame(name) {
  const path = `/games/${name}`, {kit, ...state} = await ask(path, {kit: 1});
  const viewer = state.people.length === 1 ? state.people[0] : null;
  game = {path, kit, state, viewer, isRetry: name.startsWith("retry-"), timer: 0};
  layTable();
  drawLegend($("#legend"), kit);
  add($("#left"), "div", {class: "panel", id: "review", hidden: ""});
  add($("#left"), "div", {class: "panel", id: "chances", hidden: ""});
  add($("#left"), "div", {class: "panel", id: "centre"});
  const told = explained(add($("#right"), "div", {class: "panel", id: "told"}), kit, say("story"), "story");
  add(told, "h2", {}, say("story"));
  add(told, "div", {id: "story", role: "log", tabindex: 0, "aria-label": say("story")});
  offerRules(() => kit);
  offerAsking();
  const paces = Object.keys(PACES).map(key => [key, say(key)]);
  choice($("#tools"), say("pace"), paces, localStorage.pace ?? "brisk", value => localStorage.pace = value, {id: "pace"});
  button($("#tools"), `↶ ${say("undo")}`, () => change("undo"), {id: "undo"});
  button($("#tools"), `★ ${say("hint")}`, askForHint, {id: "hint"});
  await catchUp(true);
}

// One request at a time. A click while the page only looks for news, or moves a bot, waits for that and then goes on.
async function exchange(request, mustDraw = false) {
  const own = game, before = own.pending;
  let release;
  own.pending = new Promise(resolve => release = resolve);
  await before;
  clearTimeout(own.timer);
  try {
    if (own !== game) return;
    const {viewer} = own, state = await request(), mover = state.table.to_move;
    if (viewer !== null && state.seat === null) handOver(own);
    if (own.wasAway) notify();
    const isNews = mustDraw || state.stamp !== own.state.stamp || state.seat !== own.state.seat;
    const {moves, result} = own.state, fresh = state.moves.filter(({number}) => number > (moves.at(-1)?.number ?? -1));
    Object.assign(own, {state, wasAway: false}, isNews && {picked: null, hint: null});
    if (isNews) drawGame(), showMotion(own.kit, fresh, state.seat);
    if (state.result && !result) countOut();
    wait(state.people.includes(mover) || mover === null ? POLL : null);
  } catch (error) {
    if (error instanceof LeftBehind) return;
    explain(error);
    own.wasAway = isAway(error);
    wait(error.status === 409 ? 0 : POLL);
  } finally {
    release();
  }
}

// A person's turn has ended. The screen is drawn anew, and whatever stands outside it goes, since it may name their cards.
function handOver(own) {
  own.viewer = null;
  stopAsking();
  notify();
  for (const card of $$(".flying")) card.remove();
}

function wait(milliseconds) {
  const visit = page.visit, pace = PACES[$("#pace").value], {stamp} = game.state;
  const next = milliseconds === null ? () => send("advance", {stamp, whole_turn: !pace}) : catchUp;
  game.timer = setTimeout(() => visit === page.visit && next(), milliseconds ?? pace);
}

const catchUp = mustDraw => exchange(() => ask(game.path, {seat: game.viewer}), mustDraw);

// A change goes with the stamp of the table that it was chosen on, so the server makes it once.
function send(action, body) {
  return exchange(() => ask(`${game.path}/${action}`, {seat: game.viewer}, {stamp: game.state.stamp, ...body})
    .catch(error => action === "advance" && error.status === 409 ? ask(game.path, {seat: game.viewer}) : Promise.reject(error)));
}

// A tap that comes before the last one has been answered was aimed at a table that is gone.
async function change(action, body = {}) {
  const own = game;
  if (own.isChanging) return;
  own.isChanging = true;
  notify();
  try { await send(action, body); } finally { own.isChanging = false; }
}

function play(move) {
  markTaught();
  return change("move", {move, stamp: game.state.stamp});
}

async function askForHint() {
  const hint = await ask(`${game.path}/hint`, {seat: game.viewer});
  if (hint.stamp !== game.state.stamp) return;
  Object.assign(game, {hint, picked: hint.verb === "open" ? {kind: hint.card} : null});
  drawGame();
}

function drawGame() {
  keepingFocus(() => {
    const {kit, state, past} = game, shown = past ?? state;
    drawTable(kit, shown.table, shown, shown.seat);
    const own = state.result ? null : $("#seats").children[state.seat];
    own?.classList.add("own");  // its cards are in the dock
    own?.querySelector(".name").append(` (${say("own_seat")})`);
    $("#screen").dataset.stamp = state.stamp;
    const where = emptied("#where");
    add(where, "b", {}, shown.round ? say("round", shown) : say("set_up"));
    add(where, "span", {}, ` · ${say("rules_named", kit)}`);
    add(where, "small", {id: "aim"}, say(game.isRetry ? "retry" : "aim"));
    $("#undo").disabled = !state.can_undo;
    $("#hint").disabled = !state.turn;
    drawStandings(kit, shown.table);
    drawStory(kit, state.story);
    $("#told").hidden = Boolean(past);
    drawReview();
    const dock = emptied("#dock");
    if (state.result) return past ? drawPast(dock) : drawResult(dock);
    for (const {cells} of rivalsTurns(state)) for (const cell of cells) $(`#board [data-at="${cell}"]`)?.classList.add("latest");
    drawDock(dock);
  }, ".target.lit, #offers button:enabled, #hand button");
}

// For a narrow screen, on which the seats' panels may be out of sight.
function drawStandings(kit, {seats}) {
  const box = emptied("#standings");
  seats.forEach(({score}, seat) => {
    const line = explained(add(box, "span"), kit, kit.words.score, "score");
    badge(line, kit, seat);
    add(line, "span", {}, kit.names[seat]);
    add(line, "b", {}, score);
  });
}
