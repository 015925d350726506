// The pictures on the square. Each is drawn round the origin, in units of one cell.
function drawFountain(group, radius) {
  add(group, "circle", {r: radius, fill: "#cfc6b2", stroke: "#8f866f", "stroke-width": .05});
  add(group, "circle", {r: radius * .86, fill: "#8cc4dd", stroke: "#5e9ab6", "stroke-width": .04});
  for (const share of [.68, .5])
    add(group, "circle", {r: radius * share, fill: "none", stroke: "#e6f5fb", "stroke-width": .05, "stroke-dasharray": ".35 .22"});
  add(group, "circle", {r: radius * .3, fill: "#e3dccb", stroke: "#8f866f", "stroke-width": .04});
  for (let turn = 0; turn < 360; turn += 45)
    add(group, "ellipse", {cx: radius * .3, rx: radius * .17, ry: radius * .045, fill: "#fff", transform: `rotate(${turn})`});
  add(group, "circle", {r: radius * .09, fill: "#5e9ab6"});
}

function drawLamp(group) {
  add(group, "circle", {r: .62, cy: -.1, fill: "#ffe28a", opacity: .45});
  add(group, "path", {d: "M-.16 .44h.32l-.1-.14v-.3h-.12v.3ZM-.22-.3L0-.48l.22.18Z", fill: "#2f3b36"});
  add(group, "path", {d: "M-.18-.3h.36l-.07.3h-.22Z", fill: "#ffd24a", stroke: "#2f3b36", "stroke-width": .045});
}

function drawBand(group) {
  add(group, "rect", {x: -.48, y: -.46, width: .96, height: .92, rx: .14, fill: "#b98b57", stroke: "#7b5730", "stroke-width": .04});
  add(group, "path", {d: "M-.1.18v-.42l.36-.08v.42", fill: "none", stroke: "#fff8e6", "stroke-width": .06});
  for (const [cx, cy] of [[-.19, .19], [.17, .11]]) add(group, "ellipse", {cx, cy, rx: .115, ry: .09, fill: "#fff8e6"});
}

function drawFlowerBed(group) {
  add(group, "rect", {x: -.5, y: -.44, width: 1, height: .88, rx: .16, fill: "#6f9d58", stroke: "#4c7340", "stroke-width": .04});
  for (const [cx, cy, fill] of [[-.24, -.16, "#f7b8c9"], [.22, -.18, "#fff"], [0, .05, "#e8604c"], [-.25, .23, "#fff"], [.26, .21, "#f7b8c9"]]) {
    add(group, "circle", {cx, cy, r: .11, fill});
    add(group, "circle", {cx, cy, r: .04, fill: "#f3c641"});
  }
}

function drawBird(group) {
  add(group, "path", {d: "M-.36.02L-.12-.04Q.02-.08.08-.2a.1.1 0 0 1 .19.03l.08.04l-.09.03Q.28.2-.02.2Q-.16.19-.36.02Z", fill: "#76869a"});
  add(group, "path", {d: "M-.16.03Q0 .14.12 0M0 .2v.1M.09.19v.11", fill: "none", stroke: "#48566a", "stroke-width": .03});
}

// A table under its parasol.
function drawParasol(group, colour) {
  add(group, "rect", {x: -.48, y: -.48, width: .96, height: .96, rx: .1, fill: colour, opacity: .3});
  const corners = Array.from({length: 8}, (_, at) => (at + .5) * Math.PI / 4).map(angle => [.45 * Math.cos(angle), .45 * Math.sin(angle)]);
  add(group, "polygon", {points: corners.join(" "), fill: colour, stroke: "#0006", "stroke-width": .03});
  for (let at = 0; at < 8; at += 2) add(group, "polygon", {points: [[0, 0], corners[at], corners[at + 1]].join(" "), fill: "#fff", opacity: .2});
}

// Its awning is on the lower side.
function drawFacade(group, length, colour) {
  add(group, "rect", {x: -length / 2 + .03, y: -.5, width: length - .06, height: .72, rx: .06, fill: colour, stroke: "#0008", "stroke-width": .04});
  const stripes = 3 * length, width = (length - .1) / stripes;
  for (let at = 0; at < stripes; at++) {
    const d = `M${-length / 2 + .05 + at * width} .18h${width}v.22a${width / 2} .12 0 0 1 ${-width} 0Z`;
    add(group, "path", {d, fill: at % 2 ? "#fffaf0" : colour, stroke: "#0005", "stroke-width": .015});
  }
}

const DECOR = {lamp: drawLamp, band: drawBand, flower_bed: drawFlowerBed, fountain: group => drawFountain(group, .5)};
