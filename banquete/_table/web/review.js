// The review: the game move by move, each mistake with its grade, both turns played out, and second tries.
const GRADES = {blunder: "??", mistake: "?", inaccuracy: "?!"}, LINES = {played: ["✕", "bad"], better: ["★", "good"]};
const WATCHING = 1000;  // milliseconds for each move of a turn

function offerReview(parent, id) {
  const asking = button(parent, say("review"), async () => {
    asking.textContent = say("thinking");
    await openReview().finally(() => asking.textContent = say("review"));
  }, {class: "main", id});
}

async function openReview(moves) {
  game.review ??= await ask(`${game.path}/review`);
  $("dialog").close();
  await stepTo(moves ?? game.review.mistakes[0]?.moves ?? 0);
}

// The address keeps the place, so that a reload or the way back from a second try comes to it again.
async function stepTo(moves) {
  const wanted = game.wanted = Math.max(0, Math.min(moves, game.review.last));
  const past = await ask(`${game.path}/after/${wanted}`).catch(explain);
  if (!past || wanted !== game.wanted) return;
  Object.assign(game, {past, line: null, mistake: game.review.mistakes.find(mistake => mistake.moves === wanted)});
  history.replaceState(null, "", `#game/${game.name}/review/${wanted}`);
  drawGame();
}

function showLine(kind, step) {
  const moves = game.mistake.lines[kind];
  game.line = {kind, moves, step: Math.max(0, Math.min(step, moves.length))};
  drawGame();
}

// It plays by itself, until the person steps.
async function watch(kind) {
  const visit = page.visit;
  showSquare();
  for (let step = 1; step <= game.mistake.lines[kind].length; step++) {
    showLine(kind, step);
    const {line} = game;
    showMotion(game.kit, [{...line.moves[step - 1], seat: line.moves[step - 1].mover}], game.past.seat);
    await pause(WATCHING);
    if (line !== game.line || visit !== page.visit) return;
  }
}

const stepBy = by => game.line ? showLine(game.line.kind, game.line.step + by) : stepTo(game.wanted + by);
const stepToLesson = lesson => lesson && stepTo(lesson.moves);
const STEPS = {
  Home: () => stepBy(-Infinity),
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  End: () => stepBy(Infinity),
  ArrowUp: () => stepToLesson(game.review.mistakes.findLast(({moves}) => moves < game.wanted)),
  ArrowDown: () => stepToLesson(game.review.mistakes.find(({moves}) => moves > game.wanted) ?? game.review.mistakes[0]),
};

addEventListener("keydown", event => {
  if (!$("#steps") || !STEPS[event.key] || event.altKey || event.metaKey || event.target.closest("dialog, select")) return;
  event.preventDefault();
  STEPS[event.key]();
});

const reviewedTable = ({line, past}) => line?.moves[line.step - 1] ?? past;
const drawGrade = (parent, {grade}) => add(parent, "span", {class: `grade ${grade}`, title: say(grade)}, GRADES[grade]);

function drawReview(dock) {
  const {kit, review, past, line, mistake} = game;
  drawChances(kit, review.graph, past.moves, stepTo, review.mistakes);
  drawMistakes(emptied("#review"));
  drawStory(kit, review.story, drawReviewedTurn);
  const current = $("#story [aria-pressed=true]");
  if (current) $("#story").scrollTop = current.offsetTop - $("#story").clientHeight / 3;

  const steps = add(dock, "nav", {id: "steps", class: "takes-runs", title: say("review_keys")});
  for (const [key, sign, name] of [["Home", "«", "first_move"], ["ArrowLeft", "‹", "previous_move"], ["ArrowRight", "›", "next_move"], ["End", "»", "last_move"]])
    button(steps, sign, () => void STEPS[key](), {id: name, "aria-label": say(name), "data-focus": name});
  if (review.mistakes.length) button(steps, say("next_lesson"), STEPS.ArrowDown, {id: "next-lesson", "data-focus": "lesson"});
  if (past.moves === review.last) return drawResult(dock);

  const asked = add(dock, "div", {id: "asked"}), prompt = add(asked, "p", {id: "prompt", role: "status"}), shown = reviewedTable(game);
  if (line) drawLine(asked, prompt, line);
  else if (mistake) drawMistake(asked, prompt, mistake);
  else drawLastMove(prompt, past.last);
  const offers = add(asked, "div", {id: "offers"});
  const retry = async () => location.hash = `game/${(await ask(`${game.path}/after/${past.moves}`, {}, {})).name}`;
  if (line) button(offers, `← ${say("back_to_lesson")}`, () => stepTo(past.moves), {id: "back"});
  if (past.can_retry) button(offers, say("try_again"), retry, {class: "main", id: "try-again"});
  if (mistake) drawContrasts(asked, mistake);
  drawHand(dock, shown.table.seats[shown.seat], shown);
  add(dock, "small", {id: "in-play"}, say("scores_in_play"));
  if (mistake && !line) for (const kind in LINES) markMove(mistake.lines[kind][0], ...LINES[kind]);
}

function drawMistakes(box) {
  const {kit, review: {mistakes}} = game;
  box.hidden = false;
  add(box, "h2", {}, say("mistakes"));
  if (!mistakes.length) add(box, "small", {}, say("no_mistakes"));
  for (const mistake of mistakes) {
    const attributes = {class: "to-mistake", "aria-pressed": mistake === game.mistake, "data-focus": `move ${mistake.moves}`};
    const entry = button(box, "", () => stepTo(mistake.moves).then(showSquare), attributes);
    drawGrade(entry, mistake);
    add(entry, "b", {}, ` ${say(mistake.grade)}`);
    add(entry, "span", {}, ` · ${roundName(mistake)}`);
    badge(entry, kit, mistake.seat).title = kit.names[mistake.seat];
  }
}

// A turn leads to its mistake if it has one, and otherwise to its end.
function drawReviewedTurn(box, kit, turn) {
  const {review, past, mistake: open} = game, mistake = review.mistakes.find(({moves}) => turn.first <= moves && moves < turn.moves);
  const entry = clickable(drawTurn(box, kit, turn, "button"), () => stepTo(mistake?.moves ?? turn.moves).then(showSquare));
  entry.ariaPressed = open ? open === mistake : turn.first < past.moves && past.moves <= turn.moves;
  entry.dataset.focus = `turn ${turn.first}`;
  if (mistake) entry.prepend(drawGrade(entry, mistake), " ");
}

function drawLastMove(prompt, last) {
  if (!last) return prompt.append(say("first_move"));
  badge(prompt, game.kit, last.seat);
  prompt.append(` ${game.kit.names[last.seat]}: ${last.label}.`);
  if (last.cell) markCell(last.cell, "latest");
}

function drawMistake(asked, prompt, mistake) {
  drawGrade(prompt, mistake);
  prompt.append(` ${say(mistake.grade)} · ${game.kit.names[mistake.seat]}`);
  add(asked, "p", {id: "loss"}, mistake.loss);
  for (const [kind, [sign, verdict]] of Object.entries(LINES)) {
    const box = add(asked, "div", {class: `judged ${verdict}`}), told = add(box, "span");
    add(told, "b", {}, `${sign} ${say(kind)}: `);
    told.append(`${mistake.lines[kind][0].label}. `, kind === "better" ? because(mistake) : "");
    button(box, say("watch"), () => void watch(kind), {id: `watch-${kind}`});
  }
}

function drawLine(asked, prompt, {kind, moves, step}) {
  const [sign, verdict] = LINES[kind], list = add(asked, "ol", {id: "line", class: verdict});
  prompt.append(`${sign} ${say(`line_${kind}`)}`);
  moves.forEach(({label, mover, cell}, place) => {
    const who = mover === game.mistake.seat ? "" : `${game.kit.names[mover]}: `;
    add(list, "li", {class: place < step ? "done" : "", "aria-current": place === step - 1}, who + label);
    if (cell && place < step) drawSign(cell, place + 1, verdict);
  });
  list.scrollTop = (list.children[step - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

function drawContrasts(parent, {contrasts}) {
  if (!contrasts.length) return add(parent, "small", {id: "contrasts"}, say("no_contrast"));
  const table = add(parent, "table", {id: "contrasts", class: "score"}), heads = add(table, "tr");
  for (const key of ["turns_end", "played", "better"]) add(heads, "th", {}, say(key));
  for (const {title, played, better, is_gain} of contrasts) {
    const row = add(table, "tr");
    add(row, "th", {}, title);
    add(row, "td", {class: is_gain ? "" : "ahead"}, played);
    add(row, "td", {class: is_gain ? "ahead" : ""}, better);
  }
}

// It marks a move's cells, or the card that it takes, gives up, opens or claims, where that lies on the table.
function markMove({verb, card, cell}, sign, verdict) {
  if (verb === "open") footprint(game.kit, card, cell).forEach(part => markCell(part, `ghost ${verdict}`));
  if (cell) drawSign(cell, sign, verdict);
  const [place, key] = {draw: ["#market", "resource"], discard: ["#hand", "resource"], open: ["#supply", "restaurant"]}[verb] ?? ["#screen", "objective"];
  $$(`${place} .card`).find(element => card && element.dataset[key] === card)?.classList.add("marked", verdict);
}

// A second try is judged as soon as its first move is made, and afresh if that move is taken back.
function drawSecondTry(dock) {
  const own = game, {retry, tried} = own.state, box = add(dock, "p", {id: "verdict", role: "status"});
  if (!tried) own.verdict = null;
  if (tried && !own.verdict) {
    const awaited = own.verdict = {outcome: "awaited", text: say("thinking")};
    ask(`${own.path}/verdict`).then(verdict => own.verdict === awaited && (own.verdict = verdict, drawGame()))
      .catch(error => own.verdict === awaited && (own.verdict = null, explain(error)));
  }
  box.dataset.outcome = own.verdict?.outcome ?? "";
  box.append(`${own.verdict?.text ?? `${say("retry")}.`} `);
  add(box, "a", {href: `#game/${encodeURIComponent(retry.game)}/review/${retry.moves}`, id: "to-review"}, say("back_to_review"));
}
