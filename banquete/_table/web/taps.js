// Quick taps and small cells. The page is drawn anew after each move, so a second tap lands on what nobody chose.
const ECHO = 400, QUIET = 700;  // milliseconds; the longer wait is before a hand is shown
const FINGERTIP = 24;  // pixels
let lastTap = -Infinity;

// However long a run of taps or keys is, and wherever they land, only the first counts. Stepping and editing take runs.
addEventListener("click", event => {
  const {target, timeStamp} = event, isEcho = timeStamp - lastTap < (target.id === "reveal" ? QUIET : ECHO);
  lastTap = timeStamp;
  const isIgnored = isEcho && target.closest("button, .target") && !target.closest(".takes-runs");
  const enlarges = event.detail && target.closest("#lens") && isTooSmall() && !isAsking();
  if (!isIgnored && !enlarges) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  if (!isIgnored) setLens(true, event);
}, true);

const cellsOnScreen = () => $("#board").getScreenCTM();
const isTooSmall = () => $("#lens:not(.enlarged) .target") && matchMedia("(pointer: coarse)").matches && cellsOnScreen().a < FINGERTIP;

// The square grows round the point that was touched. It is whole again once no cell can be chosen.
function setLens(isWanted = Boolean($(".enlarged")), {clientX: x, clientY: y} = {}) {
  const touched = new DOMPoint(x, y).matrixTransform(cellsOnScreen().inverse());
  const isEnlarged = $("#lens").classList.toggle("enlarged", isWanted && Boolean($(".target"))), moved = touched.matrixTransform(cellsOnScreen());
  if (x) $("#lens").scrollBy(moved.x - x, moved.y - y);
  Object.assign($("#zoom"), {hidden: !isEnlarged && !isTooSmall(), textContent: say(isEnlarged ? "zoom_out" : "zoom_in")});
}
