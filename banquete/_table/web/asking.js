// Asking what something is. A tap on anything that is no control explains it, and "What is this?" makes every tap do so.
const isAsking = () => document.body.classList.contains("asking");

function offerAsking() {
  button($("#more"), say("what_is"), () => isAsking() ? stopAsking() : startAsking(), {id: "ask", "aria-pressed": false});
}

function startAsking() {
  document.body.classList.add("asking");
  $("#ask").ariaPressed = true;
  for (const each of $$("#screen [data-name]:not([tabindex], button)")) each.setAttribute("tabindex", 0), each.dataset.lent = "";
  showMeaning($("#tools"), say("what_is"), say("asking"));
}

function stopAsking() {
  document.body.classList.remove("asking");
  $("#ask")?.setAttribute("aria-pressed", false);
  for (const each of $$("[data-lent]")) each.removeAttribute("tabindex");
  emptied("#meaning").hidden = true;
}

function showMeaning(element, name, text, point = null) {
  const box = emptied("#meaning"), place = element.getBoundingClientRect(), isLarge = point && place.height > 120;
  add(box, "strong", {}, name[0].toUpperCase() + name.slice(1));
  add(box, "span", {}, text);
  box.hidden = false;
  const [x, above, below] = isLarge ? [point.clientX, point.clientY, point.clientY] : [place.left + place.width / 2, place.top, place.bottom];
  const {offsetWidth: width, offsetHeight: height} = box;
  box.style.left = `${Math.max(8, Math.min(x - width / 2, innerWidth - width - 8))}px`;
  box.style.top = `${below + height + 16 < innerHeight ? below + 8 : Math.max(above - height - 8, 8)}px`;
}

const thingAt = element => element.closest?.("#screen [data-name]");

addEventListener("click", event => {
  const control = event.target.closest?.("button, a, select, input, summary, .target"), thing = thingAt(event.target);
  emptied("#meaning").hidden = true;
  if (isAsking() && event.target.closest?.("#screen")) event.stopImmediatePropagation();
  if (thing && (isAsking() || !control)) showMeaning(thing, thing.dataset.name, thing.dataset.meaning, event);
}, true);

addEventListener("focusin", ({target}) => {
  const thing = isAsking() && page.byKeyboard && thingAt(target);
  if (thing) showMeaning(thing, thing.dataset.name, thing.dataset.meaning);
});

addEventListener("keydown", ({key}) => key === "Escape" && stopAsking());
addEventListener("scroll", () => $("#meaning").hidden = !page.byKeyboard || $("#meaning").hidden, true);
