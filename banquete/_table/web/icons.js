// A small picture for each ingredient of the box, as filled paths on a grid of 20. Any other has only its name.
const ICONS = {
  bread: [["#d9a05b", "M2 15Q1 12 6 7T16 2Q19 3 18 6T13 13Q8 18 5 18T2 15Z"], ["none", "M6 10l3 2M9 7l3 2M12 4.5l3 2"]],
  cheese: [["#f6d04d", "M2 10L13 3Q18 5 18 9V16H2Z"], ["none", "M2 10L18 9M6 13h1.5M12 12.5h2"]],
  flour: [["#f4efe2", "M6 2h8l-2 4Q17 9 16.5 18H3.5Q3 9 8 6Z"], ["none", "M8 6h4M10 9v7M8 10.5l2 2 2-2M8 13l2 2 2-2"]],
  meat: [["#c4574a", "M3 8Q4 2 11 3T18 9Q17 13 13 14T7 17Q2 16 3 8Z"], ["#fff", "M9 8a2 2 0 1 0 4 0a2 2 0 1 0-4 0"]],
  potato: [["#c9a66b", "M2 12Q2 6 9 5T18 8Q19 14 11 16T2 12Z"], ["none", "M6 10h.5M11 8h.5M10 13h.5M14 11h.5"]],
  seafood: [["#7db4d8", "M1 10Q7 2 14 9l5-4v10l-5-4Q7 18 1 10Z"], ["none", "M5 9h.5M8 7.5q1.5 2.5 0 5"]],
  tomato: [["#e2483a", "M2 11a8 7 0 1 0 16 0a8 7 0 1 0-16 0"], ["#4f9a45", "M10 2l1 3 4 0-3 2 1 2-3-1.5L7 9l1-2-3-2h4Z"]],
  coin: [["#e8b931", "M2 10a8 8 0 1 0 16 0a8 8 0 1 0-16 0"], ["none", "M8.5 7.5L10.5 6v8M8 14h5"]],
};

function drawIcon(parent, key) {
  if (!Object.hasOwn(ICONS, key)) return;
  const svg = add(parent, "svg", {class: "icon", viewBox: "0 0 20 20", "aria-hidden": true});
  for (const [fill, d] of ICONS[key]) add(svg, "path", {fill, d});
  return svg;
}
