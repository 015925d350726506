// What the screens share: the server, the words, and which screen is shown.
const page = {lang: new URLSearchParams(location.search).get("lang") ?? "", lobby: null, visit: 0, byKeyboard: false};
const RETRY = 1500;  // milliseconds
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
const say = (key, values) => filled(page.lobby.words[key], values);

class Refusal extends Error {
  constructor(status, message) { super(message); this.status = status; }
}

class LeftBehind extends Error {}  // an answer for a screen that is no longer shown

// The address is relative, so that the table also works under a path.
async function ask(path, query = {}, body = undefined) {
  const visit = page.visit, given = Object.entries({lang: page.lang, ...query}).filter(([, value]) => value !== null);
  const sent = body && {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body)};
  const response = await fetch(`api${path}?${new URLSearchParams(given)}`, sent).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (visit !== page.visit) throw new LeftBehind();
  if (!answer || !response.ok) throw new Refusal(answer ? response.status : 0, answer?.error);
  return answer;
}

function notify(text = "") {
  $("#notice").textContent = text;
  $("#notice").hidden = !text;
}

const isAway = error => error.status === 0 || error.status === 503;

function explain(error) {
  if (error instanceof LeftBehind) return;
  if (!(error instanceof Refusal)) throw error;
  if (!page.lobby) return notify(error.message);
  notify(isAway(error) ? say("offline") : error.status === 409 ? say("stale") : say("refused", {error: error.message}));
}

function button(parent, text, action, attributes = {}) {
  return clickable(add(parent, "button", attributes, text), action);
}

// It does nothing while its last press is still being answered.
function clickable(element, action) {
  let isBusy = false;
  element.onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    try { await action(); } catch (error) { explain(error); } finally { isBusy = false; }
  };
  return element;
}

function choice(parent, label, options, value, change, attributes = {}) {
  const select = add(parent, "select", {"aria-label": label, ...attributes});
  for (const [key, text] of options) add(select, "option", {value: key}, text);
  select.value = value;
  select.onchange = () => change(select.value);
  return select;
}

// Every element is made anew, so nothing that was shown before can stay behind in a corner of the page.
function blankPage() {
  document.body.replaceChildren($("template").content.cloneNode(true));
  document.body.className = "";
  if (!page.lobby) return;
  const other = page.lobby.lang === "en" ? "es" : "en", more = $("#more");
  add(more, "a", {href: `?lang=${other}`, lang: other, id: "language"}, say("other_language")).onclick = ({target}) => target.hash = location.hash;
  if (location.hash.length > 1) add(more, "a", {href: "#", id: "home"}, say("home"));
  more.addEventListener("click", ({target}) => target.matches("button") && more.togglePopover(false));
  $("#menu").ariaLabel = say("menu");
}

// A screen with the square, two columns of panels, and the dock.
function layTable() {
  const main = add($("#screen"), "main"), square = add(main, "div", {id: "square"});
  $("#screen").className = "at-table";
  add(square, "div", {id: "standings"});
  button(square, "", () => setLens(!$(".enlarged")), {id: "zoom", hidden: ""});
  add(add(square, "div", {id: "lens"}), "svg", {id: "board", role: "group", "aria-label": say("board")});
  add(square, "div", {id: "legend"});
  add(main, "div", {id: "left"});
  add(add(main, "div", {id: "right"}), "div", {id: "seats"});
  add($("#screen"), "section", {id: "dock"});
}

function openDialog(title) {
  const dialog = emptied("dialog"), top = add(dialog, "header");
  add(top, "h1", {}, title);
  button(top, say("close"), () => dialog.close());
  dialog.open || dialog.showModal();
  return dialog;
}

function showRules({name, rules}) {
  const dialog = openDialog(say("rules_of", {name}));
  for (const {title, paragraphs, cards} of rules) {
    add(dialog, "h2", {}, title);
    for (const paragraph of paragraphs) add(dialog, "p", {}, paragraph);
    const list = add(dialog, "ul");
    for (const item of cards) add(list, "li", {}, item);
  }
}

// Drawing anew would drop the keyboard's place, so it goes back to the same control, or else to the likeliest one.
function keepingFocus(draw, fallback) {
  const key = document.activeElement?.dataset.focus;
  draw();
  if (!page.byKeyboard || document.activeElement !== document.body) return;
  const same = $$("[data-focus]").find(element => key && element.dataset.focus === key);
  (same ?? $(fallback))?.focus({preventScroll: true});
}

async function showScreen() {
  do {
    page.lobby = await ask("/lobby");
    document.documentElement.lang = page.lobby.lang;
    blankPage();
  } while (page.lobby.preparing.length && (showPreparing(), await pause(400), true));
  const [screen, ...place] = location.hash.slice(1).split("/");
  await (screen === "game" ? showGame(...place) : screen === "position" ? showPosition() : showLobby());
}

// While the server is away, it says so and keeps trying.
async function visit() {
  const own = ++page.visit;
  blankPage();
  while (own === page.visit) {
    try {
      return await showScreen();
    } catch (error) {
      explain(error);
      if (error instanceof LeftBehind) return;
      emptied("#screen");
      if (!isAway(error)) return;
      await pause(RETRY);
    }
  }
}

addEventListener("keydown", () => page.byKeyboard = true, true);
addEventListener("pointerdown", () => page.byKeyboard = false, true);
addEventListener("hashchange", visit);
visit();
