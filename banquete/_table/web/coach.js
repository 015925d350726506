// A first game's lessons. The server says which bear on the decision at hand, and each person is taught each one once.
const wantsLessons = () => localStorage.lessons !== "off";
const pupil = () => `taught ${game.kit.names[game.state.seat]}`;
const taught = () => JSON.parse(localStorage[pupil()] ?? "[]");
const markTaught = lessons => localStorage[pupil()] = JSON.stringify([...taught(), ...lessons]);

function setLessons(areWanted) {
  localStorage.lessons = areWanted ? "on" : "off";
  for (const key of Object.keys(localStorage)) if (areWanted && key.startsWith("taught")) localStorage.removeItem(key);
}

function drawLesson(dock) {
  game.lesson = wantsLessons() && game.state.lessons?.find(key => !taught().includes(key));
  if (!game.lesson) return;
  const {title, text} = game.kit.lessons[game.lesson], box = add(dock, "aside", {id: "lesson", "data-lesson": game.lesson, "aria-live": "polite"});
  const told = add(box, "p"), skip = () => game.state.people.length > 1 ? markTaught(Object.keys(game.kit.lessons)) : setLessons(false);
  add(told, "strong", {}, `${title}. `);
  add(told, "span", {}, text);
  button(box, say("got_it"), () => (markTaught([game.lesson]), drawGame()), {id: "got-it", "data-focus": "lesson"});
  button(box, say("skip"), () => (skip(), drawGame()), {id: "skip", class: "link"});
}
