// A game in play: it keeps up with the server, lets the bots move, and draws the table.
const PACES = {slow: 1100, brisk: 450, instant: 0}, POLL = 1500;  // milliseconds
let game;

async function showGame(name) {
  const path = `/games/${name}`, {kit, ...state} = await ask(path, {kit: 1});
  game = {path, kit, state, viewer: state.people.length === 1 ? state.people[0] : null, isBusy: false, timer: 0};
  layTable();
  add($("#left"), "div", {class: "panel", id: "review", hidden: ""});
  add($("#left"), "div", {class: "panel", id: "chances", hidden: ""});
  const told = add($("#left"), "div", {class: "panel", id: "told"});
  add(told, "h2", {}, say("story"));
  add(told, "div", {id: "story", role: "log", tabindex: 0, "aria-label": say("story")});
  add($("#left"), "div", {class: "panel", id: "centre"});
  offerRules(() => kit);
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
    let state = await request();
    const mover = state.table.to_move;
    if (state.people.includes(mover) && state.seat !== null && state.seat !== mover) {
      own.viewer = null;  // the screen is about to change hands
      state = await ask(own.path);
    }
    if (own.wasAway) notify();
    const isNews = mustDraw || state.stamp !== own.state.stamp || state.seat !== own.state.seat;
    Object.assign(own, {state, wasAway: false}, isNews && {picked: null, hint: null, review: null, past: null});
    if (isNews) drawGame();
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

function wait(milliseconds) {
  const visit = page.visit, pace = PACES[$("#pace").value], {stamp} = game.state;
  const next = milliseconds === null ? () => send("advance", {stamp, whole_turn: !pace}) : catchUp;
  game.timer = setTimeout(() => visit === page.visit && next(), milliseconds ?? pace);
}

const catchUp = mustDraw => exchange(() => ask(game.path, {seat: game.viewer}), mustDraw);

// A move goes with the stamp of the table that it was chosen on, so a double click plays it once.
function send(action, body) {
  return exchange(() => ask(`${game.path}/${action}`, {seat: game.viewer}, {stamp: game.state.stamp, ...body})
    .catch(error => action === "advance" && error.status === 409 ? ask(game.path, {seat: game.viewer}) : Promise.reject(error)));
}

function change(action, body = {}) {
  notify();
  return send(action, body);
}

const play = move => change("move", {move, stamp: game.state.stamp});

async function askForHint() {
  const hint = await ask(`${game.path}/hint`, {seat: game.viewer});
  if (hint.stamp !== game.state.stamp) return;
  const {verb, card} = game.state.turn.offers.find(offer => offer.move === hint.move);
  Object.assign(game, {hint, picked: verb === "open" ? {kind: card} : null});
  drawGame();
}

function drawGame() {
  keepingFocus(() => {
    const {kit, state, past} = game, {table, round, story} = state;
    drawTable(kit, past?.table ?? table);
    if (!state.result) $("#seats").children[state.seat]?.classList.add("own");  // its hand is in the dock
    $("#screen").dataset.stamp = state.stamp;
    $("#where").textContent = [say("rules_named", kit), round ? say("round", {round: past?.round ?? round}) : say("set_up"),
      state.last_round && (state.last_round === round ? say("last_round") : say("ends_after", {round: state.last_round}))].filter(Boolean).join(" · ");
    $("#undo").disabled = !state.can_undo;
    $("#hint").disabled = !state.turn;
    drawStory(story);
    const dock = emptied("#dock");
    drawReview();
    if (state.result) return drawResult(dock);
    // What the others have built since this seat last moved.
    const since = story.slice(story.findLastIndex(({seat}) => seat === state.seat) + 1);
    for (const {cell} of since) if (cell && isAmong(table.board.tiles.flat(), cell)) markCell(cell, "latest");
    drawDock(dock);
  }, ".target.lit, #offers button, #hand button");
}

function drawStory(story) {
  const box = emptied("#story");
  for (const {seat, words} of story.toReversed()) {
    const line = add(box, "p");
    badge(line, game.kit, seat);
    add(line, "span", {}, ` ${words}`);
  }
}
