// The cards. `prospects` holds what the viewer lacks for each restaurant, and their progress with each objective.
function drawResource(parent, kit, key, tag = "span") {
  const card = add(parent, tag, {class: "card resource", "data-resource": key}), icons = add(card, "span", {class: "icons"});
  for (const part of key.split("/")) drawIcon(icons, part);
  add(card, "span", {}, kit.resources[key].replaceAll("/", "/\u200b"));
  return explained(card, kit, kit.resources[key], key === "coin" ? "coin" : key.includes("/") ? "wild" : "ingredient");
}

function drawPigeon(parent, kit, key) {
  const {name, text} = kit.pigeons[key], card = add(parent, "span", {class: "card pigeon"});
  drawPicture(add(card, "svg", {viewBox: "-.42 -.4 .84 .8", class: "bird"}), "pigeon");
  add(add(card, "span", {}, name), "small", {}, text);
  return explained(card, kit, name, null, text);
}

function drawObjective(parent, kit, key, prospects = {}) {
  const {name, text, points, shape} = kit.objectives[key], card = add(parent, "span", {class: "card objective", "data-objective": key});
  add(card, "span", {class: "worth"}, points);
  if (shape) {
    const svg = add(card, "svg", {class: "shape", viewBox: `0 0 ${7 * shape[0].length} ${7 * shape.length}`});
    shape.forEach((row, y) => [...row].forEach((cell, x) => cell === "#" && add(svg, "rect", {x: 7 * x, y: 7 * y, width: 6, height: 6})));
  }
  add(add(card, "span", {class: "goal"}, name), "small", {}, text);
  if (prospects.progress?.[key]) {
    const [done, needed] = prospects.progress[key];
    add(card, "span", {class: "progress", style: `--done: ${100 * done / needed}%`}, done === needed ? `✓ ${kit.words.met}` : `${done}/${needed}`);
  }
  return explained(card, kit, name, "objective", `${text}.`);
}

function drawClaimed(parent, kit, key) {
  const {name, text, points} = kit.objectives[key];
  explained(add(parent, "span", {class: "card claimed"}, `✓ ${name} (${points})`), kit, name, "claimed", `${text}.`);
}

const signed = number => number < 0 ? `−${-number}` : `+${number}`;
const gainsOf = (kit, kind) => filled(kit.words.gains, {...kit.restaurants[kind], income: signed(kit.restaurants[kind].income)});
const tileText = (kit, tile) => filled(kit.words[tile.income ? "gold_tile" : "tile"], tile);

function drawMenuCard(parent, kit, key, left, prospects = {}) {
  const {name, cost, row, power} = kit.restaurants[key], lacking = left ? prospects.lacking?.[key] : null;
  const card = add(parent, "div", {class: `card menu${left ? "" : " gone"}${lacking?.length === 0 ? " ready" : ""}`, "data-restaurant": key});
  const top = add(card, "span", {class: "title"}), recipe = add(card, "span", {class: "recipe"}), missing = [...lacking ?? []];
  add(top, "span", {}, name);
  add(top, "small", {}, `×${left}`);
  for (const ingredient of cost.toReversed()) {
    const isMissing = missing.includes(ingredient), slot = add(recipe, "span", {class: !lacking ? "" : isMissing ? "lacks" : "held"});
    if (isMissing) missing.splice(missing.indexOf(ingredient), 1);
    drawIcon(slot, ingredient) || add(slot, "small", {}, kit.ingredients[ingredient]);
    recipe.prepend(slot);
  }
  add(card, "small", {}, gainsOf(kit, key));
  if (power) add(card, "small", {class: "power"}, power);
  const costs = filled(kit.words.costs, {cost: cost.map(each => kit.ingredients[each]).join(", ")});
  const about = [filled(kit.words.in_row, kit.rows[row]), filled(kit.words.left, {count: left})].join(", ");
  explained(card, kit, `${name} (${about})`, "restaurant", `${costs} ${power}`.trim());
}
