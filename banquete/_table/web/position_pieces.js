// Putting restaurants and terraces on the square of a position that is being set up.
const everyCell = kit => [...kit.ring.across, ...kit.ring.down, ...kit.paving, ...kit.decor.flatMap(({cells}) => cells)];

function cellToEdit(cell) {
  const {kit, tool} = editor, isRestaurant = Object.hasOwn(kit.restaurants, tool.kind);
  const open = draft => draft.restaurants.push({kind: tool.kind, owner: editor.seat, at: cell, terraces: []});
  const choose = () => {
    notify();
    if (isRestaurant) edit(open);
    else if (tool.erases) edit(draft => takeAway(draft, cell));
    else if (tool.blocks) edit(draft => isAmong(draft.blocked, cell) || draft.blocked.push(cell));
    else placeTerrace(cell);
  };
  return {cell, label: say("cell", {x: cell[0], y: cell[1]}), cells: isRestaurant ? footprint(kit, tool.kind, cell) : null, choose};
}

function takeAway(draft, cell) {
  if (isAmong(draft.blocked, cell)) return draft.blocked = draft.blocked.filter(each => !isAmong([cell], each));
  const served = draft.restaurants.find(({terraces}) => isAmong(terraces, cell));
  if (served) return served.terraces = served.terraces.filter(each => !isAmong([cell], each));
  const number = draft.restaurants.findLastIndex(({kind, at}) => isAmong(footprint(editor.kit, kind, at), cell));
  if (number >= 0) draft.restaurants.splice(number, 1);
}

// It goes to the nearest restaurant. Where several are as near, or it is already there, the person is asked.
function placeTerrace(cell) {
  const {kit, draft: {restaurants}} = editor;
  if (!restaurants.length) return notify(say("no_restaurant"));
  const steps = cells => Math.min(...cells.map(([x, y]) => Math.abs(x - cell[0]) + Math.abs(y - cell[1]) || Infinity));
  const distances = restaurants.map(({kind, at, terraces}) => steps([...terraces, ...footprint(kit, kind, at)]));
  const isThere = restaurants.some(({terraces}) => isAmong(terraces, cell)), reach = Math.min(...distances) + (isThere ? 2 : 0);
  const numbers = distances.flatMap((distance, number) => distance <= reach ? [number] : []);
  if (numbers.length === 1) return giveTerrace(cell, numbers[0]);
  editor.asked = {cell, numbers};
  drawEditor();
}

function giveTerrace(cell, number) {
  edit(draft => {
    for (const each of draft.restaurants) each.terraces = each.terraces.filter(tile => !isAmong([cell], tile));
    draft.restaurants[number].terraces.push([...cell, editor.seat]);
  });
}

function askWhichRestaurant(asked, {cell: [x, y], numbers}) {
  add(asked, "p", {id: "prompt"}, say("ask_restaurant", {x, y}));
  const offers = add(asked, "div", {id: "offers"});
  for (const number of numbers) {
    const {kind, owner} = editor.draft.restaurants[number];
    button(offers, `${letter(owner)} · ${editor.kit.restaurants[kind].name} ${number}`, () => giveTerrace([x, y], number), {"data-for": number});
  }
  button(offers, `← ${say("cancel")}`, () => { editor.asked = null; drawEditor(); });
}

function drawPieces(dock) {
  const {kit, tool, checked} = editor, asked = add(dock, "div", {id: "asked"});
  if (editor.asked) return askWhichRestaurant(asked, editor.asked);
  const use = changes => () => { Object.assign(editor, changes); drawEditor(); };
  add(asked, "p", {id: "prompt"}, !tool ? say("ask_piece") : tool.erases ? say("ask_erase") : tool.blocks ? say("ask_blocked_piece")
    : tool.kind ? say("ask_restaurant_piece", kit.restaurants[tool.kind]) : say("ask_terrace_piece"));
  const offers = add(asked, "div", {id: "offers"}), whose = add(offers, "span", {role: "group", "aria-label": say("whose"), id: "whose"});
  kit.names.forEach((name, seat) => badge(
    button(whose, "", use({seat}), {"aria-pressed": seat === editor.seat, "aria-label": name, "data-focus": `seat ${seat}`}), kit, seat));
  const tools = [["terrace", `■ ${say("terrace")}`, {}], ...Object.entries(kit.restaurants).filter(([, {copies}]) => copies)
    .map(([kind, {name}]) => [`open ${kind}`, name, {kind}]), ["erase", `✕ ${say("erase")}`, {erases: true}]];
  if (kit.has_blocks) tools.splice(-1, 0, ["block", kit.words.blocked, {blocks: true}]);
  for (const [id, text, own] of tools) button(offers, text, use({tool: {id, ...own}}), {"aria-pressed": id === tool?.id, "data-focus": id});
  drawFaults(add(dock, "div", {id: "faults"}), () => true);
  const asking = button(dock, say("get_plan"), async () => {
    if (editor.checked.faults.length) return notify(say("mend_first"));
    const check = editor.checks;
    Object.assign(asking, {disabled: true, textContent: say("thinking")});
    try {
      const advice = await ask("/position/plan", {}, asRequest());
      if (check === editor.checks && advice.plan) Object.assign(editor, {advice, tool: null});
    } finally {
      if ($("#plan")) drawEditor(), $("#plan").scrollIntoView({block: "nearest"});
    }
  }, {id: "get-plan", class: checked.faults.length ? "" : "main"});
}
