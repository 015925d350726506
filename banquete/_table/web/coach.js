// A first game's lessons. The server says which bear on the decision at hand, and each is shown until it is read or used.
const taught = () => JSON.parse(localStorage.taught ?? "[]");
const wantsLessons = () => localStorage.lessons !== "off";

function setLessons(areWanted) {
  localStorage.lessons = areWanted ? "on" : "off";
  if (areWanted) localStorage.removeItem("taught");
}

function markTaught() {
  if (game.lesson) localStorage.taught = JSON.stringify([...taught(), game.lesson]);
  game.lesson = null;
}

function drawLesson(dock) {
  game.lesson = wantsLessons() && game.state.lessons?.find(key => !taught().includes(key));
  if (!game.lesson) return;
  const {title, text} = game.kit.lessons[game.lesson], box = add(dock, "aside", {id: "lesson", "data-lesson": game.lesson, "aria-live": "polite"});
  const told = add(box, "p");
  add(told, "strong", {}, `${title}. `);
  add(told, "span", {}, text);
  button(box, say("got_it"), () => (markTaught(), drawGame()), {id: "got-it", "data-focus": "lesson"});
  button(box, say("skip"), () => (setLessons(false), drawGame()), {id: "skip", class: "link"});
}
