// The end of a game: the score, counted out one source at a time.
const COUNTING = 750;  // milliseconds for each source

function drawResult(dock) {
  const {state: {ending, winners}} = game, asked = add(dock, "div", {id: "asked"});
  add(asked, "p", {id: "prompt", role: "status"}, say("over", {names: winners}));
  add(asked, "p", {}, ending);
  const offers = add(asked, "div", {id: "offers"});
  if (!game.review) offerReview(offers, "ask-review");
  button(offers, say("new_game"), () => location.hash = "");
  drawScore(add(dock, "table", {id: "result", class: "score"}), Infinity);
}

// The totals are those of the first `counted` sources, and the places come with the last.
function drawScore(table, counted) {
  const {kit, state: {result}} = game, sources = Object.keys(kit.sources).filter(key => key in result.seats[0]);
  const isDone = counted >= sources.length, seats = result.seats.map((seat, number) => ({...seat, number}));
  table.replaceChildren();
  const heads = add(table, "tr");
  for (const title of [say("place"), "", ...sources.map(key => kit.sources[key]), say("total")]) add(heads, "th", {}, title);
  for (const seat of isDone ? seats.toSorted((one, other) => one.rank - other.rank) : seats) {
    const row = add(table, "tr", {"data-seat": seat.number, class: isDone && seat.rank === 1 ? "winner" : ""});
    add(row, "td", {}, isDone ? seat.rank : "");
    const who = add(row, "th");
    badge(who, kit, seat.number);
    add(who, "span", {}, ` ${kit.names[seat.number]}`);
    sources.forEach((key, place) => add(row, "td", {class: place === counted - 1 ? "counting" : ""}, place < counted ? seat[key] : ""));
    add(row, "td", {class: "total"}, isDone ? seat.total : sources.slice(0, counted).reduce((sum, key) => sum + seat[key], 0));
  }
  return isDone;
}

async function countOut() {
  const own = game, dialog = openDialog(say("game_over"));
  add(dialog, "p", {}, own.state.ending);
  const table = add(dialog, "table", {class: "score", id: "counted"});
  $("#dock").classList.add("waiting");  // it would give the result away
  dialog.addEventListener("close", () => $("#dock")?.classList.remove("waiting"), {once: true});
  for (let counted = wantsMotion() ? 0 : Infinity; !drawScore(table, counted); counted++) {
    await pause(COUNTING);
    if (own !== game || !table.isConnected) return;
  }
  add(dialog, "p", {class: "winners", role: "status"}, `♛ ${say("over", {names: own.state.winners})}`);
  const next = add(dialog, "div", {class: "cards"});
  offerReview(next, "review-now");
  button(next, say("see_table"), () => dialog.close());
  button(next, say("new_game"), () => location.hash = "");
}
