// The first screen: a new game, the saved ones, and the way to set up a position.
const LEVELS = ["random", "balanced", "champion", "expert", "master"];

const plainScreen = () => Object.assign($("#screen"), {className: "lobby"});

function showPreparing() {
  const panel = add(plainScreen(), "section", {class: "panel", id: "preparing", "aria-live": "polite"});
  const left = page.lobby.preparing;
  add(panel, "h1", {}, say("preparing"));
  add(panel, "p", {}, say("preparing_note"));
  add(panel, "progress", {max: page.lobby.parts, value: page.lobby.parts - left.length});
  add(panel, "p", {}, `${say(`part_${left[0]}`)}…`);
}

async function showLobby() {
  const {lineup, rulesets} = page.lobby, screen = plainScreen();
  const welcome = add(screen, "section", {id: "welcome"});
  drawStreet(add(welcome, "svg", {viewBox: "0 -.6 20 2.3", "aria-hidden": true}));
  add(welcome, "p", {}, say("pitch"));
  const fresh = add(screen, "section", {class: "panel", id: "new"});
  drawNewGame(fresh, {rules: rulesets[0], count: lineup.length, seats: lineup.map(bot => ({bot: bot ?? "", name: ""}))});
  const side = add(screen, "div"), saved = add(side, "section", {class: "panel", id: "saved"}), real = add(side, "section", {class: "panel"});
  add(real, "h1", {}, say("real_table"));
  add(real, "p", {}, say("real_table_note"));
  button(real, say("set_up_position"), () => location.hash = "position", {id: "position"});
  add(saved, "h1", {}, say("saved"));
  add(saved, "small", {}, say("no_saved"));
  await listSavedGames(saved);
}

function drawStreet(svg) {
  [[1, 3, "#332288"], [5, 4, "#CC6677"], [11, 4, "#117733"], [16, 3, "#b08d1e"]].forEach(([x, length, colour]) => {
    drawFacade(placed(svg, [x + length / 2 - .5, -.5]), length, colour);
    for (let at = 0; at < length - 1; at++) drawPicture(placed(svg, [x + at + .5, .65]), "parasol", {color: colour});
  });
  drawPicture(placed(svg, [9.5, .2]), "fountain", {transform: "scale(1.7)"});
  for (const x of [4, 15]) drawPicture(placed(svg, [x, .5]), "lamp");
  for (const x of [0, 19]) drawPicture(placed(svg, [x, .7]), "pigeon");
}

function drawNewGame(panel, setting) {
  const {rulesets} = page.lobby, {rules, seats} = setting, again = () => keepingFocus(() => drawNewGame(panel, setting), "#start");
  if (!rules.counts.includes(setting.count)) setting.count = rules.counts.at(-1);
  while (seats.length < setting.count) seats.push({bot: "balanced", name: ""});
  const seated = seats.slice(0, setting.count), people = seated.flatMap(({bot}, seat) => bot ? [] : [seat]);
  const usualName = seat => people.length > 1 ? say("player_n", {n: seat + 1}) : say("you");
  panel.replaceChildren();
  add(panel, "h1", {}, say("new_game"));
  const top = add(panel, "div", {class: "settings"});
  choice(add(top, "label", {}, `${say("rules")} `), say("rules"), rulesets.map(({name}, at) => [at, name]), rulesets.indexOf(rules),
    value => { setting.rules = rulesets[value]; again(); }, {id: "ruleset", "data-focus": "rules"});
  choice(add(top, "label", {}, `${say("players")} `), say("players"), rules.counts.map(n => [n, n]), setting.count,
    value => { setting.count = Number(value); again(); }, {id: "count", "data-focus": "count"});
  add(panel, "small", {id: "about-rules"}, rules.text);
  seated.forEach((seat, number) => drawChair(add(panel, "div", {class: "chair"}), seat, number, usualName(number), again));
  const teaching = add(panel, "label", {class: "teach"}), tick = add(teaching, "input", {type: "checkbox", id: "teach"});
  Object.assign(tick, {checked: wantsLessons(), onchange: () => setLessons(tick.checked)});
  add(teaching, "span", {}, say("teach"));
  const start = button(panel, say("start"), async () => {
    const names = seated.map(({bot, name}, seat) => bot || name.trim() || usualName(seat));
    const {name} = await ask("/games", {}, {seated: names, people, rules: rules.name});
    start.disabled = true;
    location.hash = `game/${name}`;
  }, {id: "start", class: "main"});
  start.disabled = !people.length;
  button(panel, say("rules"), async () => showRules(await ask("/rules", {rules: rules.name, players: setting.count})), {id: "rules"});
}

function drawChair(line, seat, number, usualName, again) {
  const {bots} = page.lobby;
  add(line, "strong", {}, letter(number));
  const select = choice(line, letter(number), [["", say("person")]], "", value => { seat.bot = value; again(); }, {"data-focus": letter(number)});
  for (const [title, isLevel] of [["levels", true], ["styles", false]]) {
    const group = add(select, "optgroup", {label: say(title)});
    for (const key in bots) if (LEVELS.includes(key) === isLevel) add(group, "option", {value: key}, bots[key].name);
  }
  select.value = seat.bot;
  if (seat.bot) return add(line, "small", {}, bots[seat.bot].text);
  const input = add(line, "input", {"aria-label": say("name"), placeholder: usualName, maxlength: 30, value: seat.name});
  input.oninput = () => seat.name = input.value;
}

// The saved games, latest first and a few at a time.
async function listSavedGames(panel) {
  const {games, has_more} = await ask("/games", {from: panel.querySelectorAll(".saved").length});
  $("#older")?.remove();
  for (const {name, title, standing, rules, saved_at, is_over} of games) {
    const line = add(panel, "div", {class: "saved"}), about = add(line, "div"), path = encodeURIComponent(name);
    const when = new Date(1000 * saved_at).toLocaleString(page.lobby.lang, {dateStyle: "medium", timeStyle: "short"});
    add(about, "a", {href: `#game/${path}`}, title);
    add(about, "small", {}, [standing, rules, when].join(" · "));
    if (is_over) add(line, "a", {href: `#game/${path}/review`, class: "to-review"}, say("review_saved"));
    button(line, say("delete"), async () => {
      if (!confirm(say("sure_delete", {title}))) return;
      await ask(`/games/${path}/delete`, {}, {});
      line.remove();
    }, {class: "delete"});
  }
  if (has_more) button(panel, say("more_saved"), () => listSavedGames(panel), {id: "older"});
}
