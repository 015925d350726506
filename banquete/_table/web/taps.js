// Quick taps. The page is drawn anew after each move, so a second tap would land on something that nobody chose.
const ECHO = 450, QUIET = 700;  // milliseconds
const SAME_PLACE = 14;  // pixels
let lastTap = null;

// Whether this repeats the tap or the key before it. However long a run of them is, only the first counts.
function isEcho({timeStamp, clientX = 0, clientY = 0, detail}) {
  const last = lastTap;
  lastTap = {timeStamp, clientX, clientY};
  if (!last) return false;
  const isSamePlace = Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_PLACE;
  return isSamePlace && timeStamp - last.timeStamp < ECHO * (detail > 1 ? 2 : 1);
}

// A position is set up with runs of quick taps, and any of them can be undone.
addEventListener("click", event => {
  const isGuarded = location.hash !== "#position" && event.target.closest?.("button, .target, .offered");
  if (!isEcho(event) || !isGuarded) return;
  event.stopPropagation();
  event.preventDefault();
}, true);

// The taps or keys that ended a turn must not also show the next hand, however many follow.
function afterQuiet(element) {
  const listening = new AbortController();
  let timer;
  const enable = () => {
    listening.abort();
    lastTap = null;
    element.disabled = false;
    if (page.byKeyboard) element.focus();
  };
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(enable, QUIET);
  };
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, restart, {capture: true, signal: listening.signal});
  element.disabled = true;
  restart();
}
