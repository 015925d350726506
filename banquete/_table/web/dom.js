// Making elements. Every string goes in as text, so a name can never become markup.
const $ = selector => document.querySelector(selector);
const $$ = selector => [...document.querySelectorAll(selector)];
const SVG = "http://www.w3.org/2000/svg";

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const emptied = selector => ($(selector).replaceChildren(), $(selector));
const filled = (message, values = {}) => message.replace(/{(\w+)}/g, (_, name) => values[name]);
const letter = seat => "ABCDE"[seat];
const isAmong = (cells, [x, y]) => cells.some(([u, v]) => u === x && v === y);

const badge = (parent, kit, seat) =>
  add(parent, "span", {class: "badge", style: `background: ${kit.colours[seat]}; color: ${kit.inks[seat]}`}, letter(seat));

// What an element is, for a mouse that rests on it and for anyone who asks. `meaning` is a key of the kit's.
function explained(element, kit, name, meaning, more = "") {
  const text = [more, kit.meanings?.[meaning]].filter(Boolean).join(" ");
  Object.assign(element.dataset, {name, meaning: text});
  const tip = text ? `${name}\n${text}` : name;
  element.namespaceURI === SVG ? add(element, "title", {}, tip) : element.title = tip;
  return element;
}
