// Draws the chances of winning into #chances, with a mark after `shown` moves. A click calls `go` with a move's number.
function drawChances(kit, graph, shown, go, mistakes = []) {
  const box = emptied("#chances");
  box.hidden = !graph;
  if (!graph) return;
  const {moments} = graph, [left, wide, top, tall] = [27, 228, 8, 100];
  const x = index => left + wide * index / (moments.length - 1), y = chance => top + tall * (1 - chance);
  const at = moves => Math.max(moments.findLastIndex(moment => moment.moves <= moves), 0), now = at(shown);
  add(box, "h2", {}, graph.title);
  const svg = add(box, "svg", {viewBox: "0 0 270 124", role: "img", "aria-label": graph.title});
  for (const chance of [0, .5, 1]) {
    add(svg, "line", {x1: left, x2: left + wide, y1: y(chance), y2: y(chance), class: "grid"});
    add(svg, "text", {x: left - 3, y: y(chance) + 3, "text-anchor": "end"}, `${100 * chance}%`);
  }
  const every = Math.ceil(moments.at(-1).round / 14);
  moments.forEach(({round}, index) => round !== moments[index - 1]?.round && round % every === 0
    && add(svg, "text", {x: x(index), y: 120, "text-anchor": "middle"}, round));
  add(svg, "line", {x1: x(now), x2: x(now), y1: top, y2: top + tall, class: "now"});
  const shares = add(box, "div", {class: "shares"});
  kit.names.forEach((_, seat) => {
    const points = moments.map((moment, index) => `${x(index)},${y(moment.chances[seat])}`).join(" ");
    const line = {fill: "none", stroke: kit.colours[seat], "stroke-width": 1.8, "stroke-dasharray": DASHES[seat]};
    add(svg, "polyline", {points, ...line});
    const key = add(shares, "span");
    add(add(key, "svg", {width: 20, height: 8}), "line", {x1: 0, x2: 17, y1: 4, y2: 4, ...line});
    badge(key, kit, seat);
    add(key, "span", {}, ` ${Math.round(100 * moments[now].chances[seat])}%`);
  });
  for (const {moves, seat, grade} of mistakes) add(svg, "circle", {cx: x(at(moves)), cy: y(moments[at(moves)].chances[seat]), r: 4.5, class: `graded ${grade}`});
  const list = add(box, "ol");
  graph.turning_points.forEach(({moment, seat, text}, place) => {
    const [cx, cy] = [x(moment), y(moments[moment].chances[seat])];
    add(svg, "circle", {cx, cy, r: 6, class: "turning"});
    add(svg, "text", {x: cx, y: cy + 3, "text-anchor": "middle", class: "number"}, place + 1);
    add(add(list, "li"), "button", {class: "link"}, text).onclick = () => go(moments[moment].moves);
  });
  add(box, "small", {}, graph.note);
  svg.onclick = event => {
    const {left: edge, width} = svg.getBoundingClientRect();
    const index = Math.round(((event.clientX - edge) / width * 270 - left) / wide * (moments.length - 1));
    go(moments[Math.max(0, Math.min(index, moments.length - 1))].moves);
  };
}

const DASHES = ["none", "6 2", "2 2", "7 2 2 2", "1 3"];
