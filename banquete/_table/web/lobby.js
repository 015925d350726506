// The first screen: a new game, the saved ones, and the way to set up a position.
const LEVELS = ["random", "balanced", "champion", "expert", "master"];

function plainScreen() {
  $("#screen").className = "lobby";
  return emptied("#screen");
}

function showPreparing() {
  const panel = add(plainScreen(), "section", {class: "panel", id: "preparing", "aria-live": "polite"});
  const parts = ["rules", "positions", "styles", "expert"], left = page.lobby.preparing;
  add(panel, "h1", {}, say("preparing"));
  add(panel, "p", {}, say("preparing_note"));
  add(panel, "progress", {max: parts.length, value: parts.length - left.length});
  for (const part of parts)
    add(panel, "div", {}, `${part === left[0] ? "▸" : left.includes(part) ? "·" : "✓"} ${say(`part_${part}`)}`);
}

function showLobby() {
  const {lineup, games, bots} = page.lobby, screen = plainScreen(), fresh = add(screen, "section", {class: "panel", id: "new"});
  drawNewGame(fresh, lineup.map(bot => ({bot: bot ?? "", name: ""})), lineup.length);
  const side = add(screen, "div"), real = add(side, "section", {class: "panel"}), saved = add(side, "section", {class: "panel"});
  add(real, "h1", {}, say("real_table"));
  add(real, "p", {}, say("real_table_note"));
  button(real, say("set_up_position"), () => location.hash = "position", {id: "position"});
  add(saved, "h1", {}, say("saved"));
  add(saved, "p", {}, say("no_saved"));
  for (const {name, seated, people} of games) {
    const line = add(saved, "div", {class: "saved"});
    add(line, "a", {href: `#game/${encodeURIComponent(name)}`}, name);
    add(line, "small", {}, seated.map((each, seat) => people.includes(seat) ? each : bots[each]?.name ?? each).join(", "));
  }
}

function drawNewGame(panel, seats, count) {
  const {counts, bots} = page.lobby, again = () => keepingFocus(() => drawNewGame(panel, seats, count), "#start");
  while (seats.length < count) seats.push({bot: "expert", name: ""});
  const seated = seats.slice(0, count), people = seated.flatMap(({bot}, seat) => bot ? [] : [seat]);
  const usualName = seat => people.length > 1 ? say("player_n", {n: seat + 1}) : say("you");
  panel.replaceChildren();
  add(panel, "h1", {}, say("new_game"));
  choice(add(panel, "label", {}, `${say("players")} `), say("players"), counts.map(n => [n, n]), count,
    value => { count = Number(value); again(); }, {id: "count", "data-focus": "count"});
  seated.forEach((seat, number) => {
    const line = add(panel, "div", {class: "chair"}), letter = "ABCDE"[number];
    add(line, "strong", {}, letter);
    const select = choice(line, letter, [["", say("person")]], "", value => { seat.bot = value; again(); }, {"data-focus": letter});
    for (const [title, isLevel] of [["levels", true], ["styles", false]]) {
      const group = add(select, "optgroup", {label: say(title)});
      for (const key in bots) if (LEVELS.includes(key) === isLevel) add(group, "option", {value: key}, bots[key].name);
    }
    select.value = seat.bot;
    if (seat.bot) return add(line, "small", {}, bots[seat.bot].text);
    const input = add(line, "input", {"aria-label": say("name"), placeholder: usualName(number), maxlength: 30, value: seat.name});
    input.oninput = () => seat.name = input.value;
  });
  button(panel, say("start"), async () => {
    const names = seated.map(({bot, name}, seat) => bot || name.trim() || usualName(seat));
    location.hash = `game/${(await ask("/games", {}, {seated: names, people})).name}`;
  }, {id: "start", class: "main"}).disabled = !people.length;
}
