// What has happened, turn by turn.
function drawTurn(parent, kit, {seat, lines}) {
  const line = add(parent, "p", {class: "turn"});
  badge(line, kit, seat);
  add(line, "b", {}, ` ${kit.names[seat]}: `);
  add(line, "span", {}, `${lines.join("; ")}.`);
  return line;
}

function drawStory(kit, story) {
  const box = emptied("#story");
  story.toReversed().forEach((turn, place, turns) => {
    if (turn.round !== turns[place - 1]?.round) add(box, "h3", {}, turn.round ? say("round", turn) : say("set_up"));
    const line = drawTurn(box, kit, turn);
    line.onpointerenter = () => turn.cells.forEach(cell => markCell(cell, "region"));
    line.onpointerleave = () => unmark("region");
  });
}

// The latest turn of each other seat.
function rivalsTurns({story, seat, table}) {
  const own = seat ?? table.to_move, latest = new Map();
  for (const turn of story) if (turn.seat !== own) latest.delete(turn.seat), latest.set(turn.seat, turn);
  return [...latest.values()];
}
