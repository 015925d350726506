// The rulebook's pages, with a picture where one helps.
#import "pieces.typ": *

#let figure-of(body, note) = block(width: 100%, breakable: false, above: 2.5mm, below: 3mm, inset: 2.5mm, radius: 2mm,
  fill: cream, stroke: 0.4pt + rule, {
    align(center, body)
    block(above: 2.5mm, text(size: 9pt, style: "italic", note))
  })

#let legend = figure-of(
  grid(columns: 2, column-gutter: 5mm, align: horizon,
    cells-of(doc.square, 0, 0, doc.square.width, doc.square.height, 42mm / calc.max(doc.square.width, doc.square.height)),
    grid(columns: 2, gutter: 1.5mm, align: left + horizon,
      ..doc.legend.map(((key, name)) => (picture(key, 7mm), small(name))).flatten())),
  say.halves_key)

// Two restaurants, and where the left one's next terrace may go.
#let placing = {
  let unit = 8mm
  let seats = (A: doc.seats.at(0), B: doc.seats.at(1))
  let lines = ("..+A+.B..", ".+AAAxB..", "..+++....").map(str.clusters)
  let shown(mark) = if mark in seats { terrace(seats.at(mark), unit) }
    else if mark == "+" { small("✓", size: 12pt, fill: rgb("#146c43")) }
    else if mark == "x" { small("✕", size: 12pt, fill: rgb("#b3261e")) }
  let ground(kind, ..cells) = grid(columns: (unit,) * 9, rows: unit, align: center + horizon,
    fill: rgb(doc.ground.at(kind).first()), stroke: 0.4pt + rgb(doc.ground.at(kind).last()), ..cells)
  figure-of(box({
    stack(ground("ring", ..(none,) * 9), ground("paving", ..lines.flatten().map(shown)))
    place(top + left, dx: unit, facade(3, unit, rgb(seats.A.colour)))
    place(top + left, dx: 6 * unit, facade(2, unit, rgb(seats.B.colour)))
  }), say.placing_key)
}

#let reading-a-row = figure-of(
  grid(columns: (12mm,) * doc.example.spaces.len(), ..doc.example.spaces.enumerate().map(((index, data)) =>
    space(data, 12mm, covered-by: if index >= doc.example.taken { doc.seats.first() }))),
  doc.example.text)

#let opening = figure-of(
  box({
    building(doc.example.restaurant).first()
    place(bottom + left, dx: 1mm, dy: 1mm, owner(doc.seats.first()))
  }),
  say.restaurant_key)

#let figures = (start: legend, opening: opening, building: placing, scoring: reading-a-row)

#let rule-pages() = page(columns: 2, footer: running(say.rules), {
  place(top, scope: "parent", float: true, clearance: 4mm, title(say.rules))
  mark-page("rules")
  set text(size: 10pt)
  set par(spacing: 0.95em)
  for (key, name, paragraphs) in doc.rules {
    heading(level: 2, name)
    set text(size: 9pt) if key == "cards"
    if key == "start" { enum(tight: false, ..paragraphs) } else { paragraphs.map(par).join() }
    figures.at(key, default: none)
  }
  mark-page("rules")
})
