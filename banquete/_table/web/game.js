// A game in play: it keeps up with the server, lets the bots move, and draws the table.
const PACES = {slow: 1100, brisk: 500, instant: 0}, POLL = 1500;  // milliseconds
let game;

async function showGame(name, review, moves) {
  const path = `/games/${name}`, {kit, ...state} = await ask(path, {kit: 1});
  game = {name, path, kit, state, viewer: state.people.length === 1 ? state.people[0] : null, timer: 0};
  layGame();
  await catchUp(true);
  if (review && state.result) await openReview(/^\d+$/.test(moves) ? Number(moves) : null);
}

function layGame() {
  const {kit} = game, paces = Object.keys(PACES).map(key => [key, say(key)]);
  blankPage();
  layTable();
  drawLegend($("#legend"), kit);
  add($("#square"), "div", {id: "own"});
  for (const id of ["chances", "review", "centre"]) add($("#left"), "div", {class: "panel", id}).hidden = id !== "centre";
  const told = explained(add($("#right"), "div", {class: "panel", id: "told"}), kit, say("story"), "story");
  add(told, "h2", {}, say("story"));
  add(told, "div", {id: "story", role: "log", tabindex: 0, "aria-label": say("story")});
  button($("#more"), say("rules"), () => showRules(kit), {id: "rules"});
  offerAsking();
  choice($("#more"), say("pace"), paces, localStorage.pace ?? "brisk", value => localStorage.pace = value, {id: "pace"});
  button($("#tools"), `↶ ${say("undo")}`, () => change("undo"), {id: "undo"});
  button($("#tools"), `★ ${say("hint")}`, askForHint, {id: "hint"});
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
    const {viewer} = own, state = await request(), mover = state.table.to_move, handsOver = viewer !== null && state.seat === null;
    if (handsOver) own.viewer = null, layGame();  // a person's turn has ended, so the page starts blank
    if (own.wasAway) notify();
    const isNews = mustDraw || state.stamp !== own.state.stamp || state.seat !== own.state.seat;
    const {moves, result} = own.state, fresh = state.moves.filter(({number}) => number > (moves.at(-1)?.number ?? -1));
    Object.assign(own, {state, wasAway: false}, isNews && {picked: null, hint: null});
    if (isNews) drawGame(), showMotion(own.kit, fresh.filter(({cell}) => cell || !handsOver), state.seat);
    if (state.result && !result) countOut();
    wait(state.people.includes(mover) || mover === null ? POLL : null);
  } catch (error) {
    if (error instanceof LeftBehind) return;
    if (error.status === 404) return blankPage(), notify(say("gone"));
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
  if (game.lesson) markTaught([game.lesson]);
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
    const {kit, state, past} = game, shown = past ? reviewedTable(game) : state, {table} = shown, dock = emptied("#dock");
    const own = shown.seat ?? table.to_move ?? state.people[0];
    drawTable(kit, table, shown, shown.seat);
    if (!state.result && state.seat !== null) $("#seats").children[own].remove();  // it is under the square, and its cards are in the dock
    add(drawSeat(emptied("#own"), kit, table.seats[own], own, own === table.to_move), "small", {}, kit.words.tile_key);
    drawStandings(kit, table);
    $("#screen").dataset.stamp = state.stamp;
    add(emptied("#where"), "b", {}, roundName(shown));
    add($("#where"), "span", {}, ` · ${say("rules_named", kit)}`);
    $("#undo").disabled = !state.can_undo;
    $("#hint").disabled = !state.turn;
    if (past) return drawReview(dock);
    drawStory(kit, state.story.toReversed());
    if (state.retry) drawSecondTry(dock);
    state.result ? drawResult(dock) : drawDock(dock);
    setLens();
  }, "#reveal, .target.lit, #offers button:enabled, #hand button");
}

function drawStandings(kit, {seats, to_move}) {
  const box = emptied("#standings");
  seats.forEach(({score}, seat) => {
    const line = explained(add(box, "span", {"aria-current": seat === to_move}), kit, `${kit.names[seat]}: ${kit.words.score}`, "score");
    badge(line, kit, seat);
    add(line, "span", {}, kit.names[seat]);
    add(line, "b", {}, score);
  });
}
