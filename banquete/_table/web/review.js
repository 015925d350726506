// The review: the chances turn by turn, and each mistake on the table beside the better move. It changes no game.
function offerReview(parent, id) {
  const asking = button(parent, say("review"), async () => {
    asking.textContent = say("thinking");
    try {
      game.review = await ask(`${game.path}/review`);
      game.past = game.review.mistakes[0];
    } finally {
      $("dialog").close();
      if ($("#dock")) drawGame();
    }
  }, {class: "main", id});
}

const lookBack = past => { game.past = past; drawGame(); };

function drawReview() {
  const {kit, review, past} = game, box = emptied("#review");
  box.hidden = !review;
  drawChances(kit, review?.graph, past?.moves ?? Infinity, moves => ask(`${game.path}/after/${moves}`).then(lookBack, explain));
  if (!review) return;
  add(box, "h2", {}, say("mistakes"));
  if (!review.mistakes.length) add(box, "small", {}, say("no_mistakes"));
  for (const mistake of review.mistakes) {
    const entry = button(box, "", () => lookBack(mistake), {class: "mistake", "aria-pressed": mistake === past, "data-focus": `move ${mistake.moves}`});
    add(entry, "b", {}, say("mistake", {round: mistake.round, name: kit.names[mistake.seat]}));
    add(entry, "span", {}, `★ ${mistake.better.label}`);
  }
}

function drawPast(dock) {
  const {past} = game, asked = add(dock, "div", {id: "asked"});
  add(asked, "p", {id: "prompt", role: "status"}, say("looking_back", past));
  if (past.played) {
    const moves = add(asked, "div", {id: "compared"});
    drawJudged(moves, past.played, "✕", "bad", say("played", past.played));
    drawJudged(moves, past.better, "★", "good", say("better", past.better));
    add(asked, "p", {}, past.loss);
    drawHand(dock, past.table.seats[past.seat], past);
    for (const [move, kind] of [[past.played, "bad"], [past.better, "good"]]) markCards(move, kind);
  }
  const offers = add(asked, "div", {id: "offers"});
  const retry = async () => location.hash = `game/${(await ask(`${game.path}/after/${past.moves}`, {}, {})).name}`;
  if (past.played) button(offers, say("try_again"), retry, {class: "main", id: "try-again"});
  button(offers, say("final_position"), () => lookBack(null), {id: "final"});
}

function drawJudged(parent, {verb, card, cell}, sign, kind, text) {
  const {kit, past} = game, box = add(parent, "div", {class: `judged ${kind}`});
  if (verb === "draw" && !card) add(box, "span", {class: "card resource back"}, say("deck"));
  else if (verb === "draw" || verb === "discard") drawResource(box, kit, card);
  else if (verb === "keep" || verb === "share") drawObjective(box, kit, card, past);
  add(box, "span", {}, `${sign} ${text}`);
  if (verb === "open") footprint(kit, card, cell).forEach(each => markCell(each, `ghost ${kind}`));
  if (cell) drawSign(cell, sign, kind);
}

// The card that a move takes, gives up, opens or claims, where it lies on the table.
function markCards({verb, card}, kind) {
  const [place, key] = {draw: ["#market", "resource"], discard: ["#hand", "resource"], open: ["#supply", "restaurant"]}[verb] ?? ["main", "objective"];
  $$(`${place} .card`).find(each => card && each.dataset[key] === card)?.classList.add("marked", kind);
}
