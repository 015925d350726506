// The end of a game: the score, counted out one source at a time.
const COUNTING = 750;  // milliseconds for each source

function drawResult(dock) {
  const {state: {ending, winners}} = game, asked = add(dock, "div", {id: "asked"});
  add(asked, "p", {id: "prompt", role: "status"}, `♛ ${say("over", {names: winners})}`);
  drawScore(add(asked, "table", {id: "result", class: "score"}), Infinity);
  const offers = add(asked, "div", {id: "offers"});
  if (!game.review) offerReview(offers, "ask-review");
  button(offers, say("new_game"), () => location.hash = "");
  add(dock, "small", {}, ending);
}

// A seat has a column, as on a score pad. The totals are those of the first `counted` sources, and the places come last.
function drawScore(table, counted) {
  const {kit, state: {result: {seats}}} = game, sources = Object.keys(kit.sources).filter(key => key in seats[0]), isDone = counted >= sources.length;
  const line = (title, kind, figure) => {
    const row = add(table, "tr", {class: kind});
    add(row, "th", {}, title);
    return seats.map((seat, number) => add(row, "td", {"data-seat": number, class: isDone && seat.rank === 1 ? "winner" : ""}, figure(seat)));
  };
  table.replaceChildren();
  line("", "names", () => "").forEach((cell, seat) => (badge(cell, kit, seat), add(cell, "small", {}, kit.names[seat])));
  sources.forEach((key, place) => line(kit.sources[key], !isDone && place === counted - 1 ? "counting" : "", seat => place < counted ? seat[key] : ""));
  line(say("total"), "total", seat => isDone ? seat.total : sources.slice(0, counted).reduce((sum, key) => sum + seat[key], 0));
  line(say("place"), "", seat => isDone ? seat.rank : "");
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
