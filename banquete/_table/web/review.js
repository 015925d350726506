// The end of a game: the score by source, and the review.
function drawResult(dock) {
  const {kit, state: {result, ending, round}} = game, seats = result.seats.map((seat, number) => ({...seat, number}));
  const asked = add(dock, "div", {id: "asked"}), winners = seats.filter(({rank}) => rank === 1);
  add(asked, "p", {id: "prompt", role: "status"}, say("over", {names: winners.map(({number}) => `${"ABCDE"[number]} ${kit.names[number]}`).join(", ")}));
  add(asked, "p", {}, say("ended", {round, ending}));
  const offers = add(asked, "div", {id: "offers"});
  if (game.past) button(offers, say("final_position"), () => lookBack(null));
  if (!game.review) {
    const asking = button(offers, say("review"), async () => {
      Object.assign(asking, {disabled: true, textContent: say("thinking")});
      try { game.review = await ask(`${game.path}/review`); } finally { if ($("#dock")) drawGame(); }
    }, {class: "main", id: "ask-review"});
  }
  button(offers, say("new_game"), () => location.hash = "");

  const sources = Object.keys(kit.sources).filter(key => key in seats[0]), table = add(dock, "table", {id: "result"});
  const heads = add(table, "tr");
  for (const title of [say("place"), "", ...sources.map(key => kit.sources[key]), say("total")]) add(heads, "th", {}, title);
  for (const seat of seats.toSorted((one, other) => one.rank - other.rank)) {
    const row = add(table, "tr", {"data-seat": seat.number});
    add(row, "td", {}, seat.rank);
    const who = add(row, "th");
    badge(who, kit, seat.number);
    add(who, "span", {}, ` ${kit.names[seat.number]}`);
    for (const key of sources) add(row, "td", {}, seat[key]);
    add(row, "td", {class: "total"}, seat.total);
  }
}

const lookBack = past => { game.past = past; game.shown = past?.moves; drawGame(); };

function drawReview() {
  const {kit, review, past} = game, box = emptied("#review");
  box.hidden = !review;
  $("#told").hidden = Boolean(review);
  drawChances(kit, review?.graph, game.shown ?? Infinity, moves => { game.shown = moves; drawGame(); });
  if (!review) return;
  add(box, "h2", {}, say("mistakes"));
  add(box, "small", {}, say(review.mistakes.length ? "mistake_note" : "no_mistakes"));
  for (const mistake of review.mistakes) {
    const entry = button(box, "", () => lookBack(mistake), {class: "mistake", "aria-pressed": mistake === past, "data-focus": `move ${mistake.moves}`});
    add(entry, "b", {}, say("mistake", {round: mistake.round, name: kit.names[mistake.seat]}));
    add(entry, "span", {}, `✕ ${say("played", mistake.played)}`);
    add(entry, "span", {}, `★ ${say("better", mistake.better)}`);
    add(entry, "small", {}, mistake.loss);
  }
  if (past?.played.cell) drawSign(past.played.cell, "✕", "bad");
  if (past?.better.cell) drawSign(past.better.cell, "★", "good");
}
