// What has happened, turn by turn. The rivals' turns since a person's last one are news.
function drawTurn(parent, kit, {seat, lines, cells, is_news}, tag = "p") {
  const line = add(parent, tag, {class: is_news ? "turn news" : "turn"});
  badge(line, kit, seat);
  add(line, "b", {}, ` ${kit.names[seat]}: `);
  add(line, "span", {}, `${lines.join("; ")}.`);
  line.onpointerenter = () => cells.forEach(cell => markCell(cell, "region"));
  line.onpointerleave = () => unmark("region");
  return line;
}

function drawStory(kit, turns, draw = drawTurn) {
  const box = emptied("#story");
  turns.forEach((turn, place) => {
    if (turn.round !== turns[place - 1]?.round) add(box, "h3", {}, roundName(turn));
    draw(box, kit, turn);
  });
  const oldest = $$("#story .news").at(-1);
  box.style.minHeight = `${oldest ? oldest.offsetTop + oldest.offsetHeight : 0}px`;  // all the news shows
}

const roundName = ({round}) => round ? say("round", {round}) : say("set_up");
