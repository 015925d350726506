// The face and the back of each kind of card. A white border forgives a crooked cut.
#import "look.typ": *

#let card-width = 63mm
#let card-height = 88mm
#let inner = 51mm  // the width of what a card says
#let hues = (
  resources: rgb("#8a5a1c"), objectives: rgb("#35502a"), pigeons: rgb("#3f5470"), majority_cards: rgb("#56386e"),
  restaurants: wine,
)

// Each part is given with its distance from the top of the frame, which is 82 mm tall.
#let framed(hue, fill: white, ..parts) = box(width: card-width, height: card-height, inset: 3mm,
  box(width: 100%, height: 100%, radius: 3mm, clip: true, fill: fill, stroke: 0.9pt + hue, {
    for (y, part) in parts.pos() { place(top + center, dy: y, part) }
  }))
#let band(hue, height, body) = block(width: 100%, height: height, fill: hue, align(center + horizon, body))
#let heading-of(name, width: inner) = name-in(width, 9mm, name, 16pt, weight: "bold", fill: white)
#let notes(hue, lines, height) = band(hue.lighten(88%), height,
  fitted(inner, height - 2.4mm, small(size: 6.5pt, fill: hue, lines.join(linebreak()))))
#let disc(size, fill, body) = box(width: size, height: size, radius: 50%, fill: fill, align(center + horizon, body))

#let art(data, size, hue) = if "picture" in data {
  picture(data.picture, size * 0.8, colour: hue)
} else if "taken" in data {
  let unit = size / calc.max(6, 1.3 * data.taken.len())
  let space(is-taken) = rect(width: unit, height: unit, inset: 0mm, fill: cream, stroke: 0.5pt + rule,
    if not is-taken { picture("parasol", unit, colour: hue.lighten(15%)) })
  grid(columns: 6, row-gutter: 0.3 * unit, ..data.taken.map(taken => range(6).map(at => space(at < taken))).flatten())
} else if "shape" in data {
  let unit = size / calc.max(4, data.shape.len(), data.shape.first().len())
  grid(columns: (unit,) * data.shape.first().len(), rows: unit,
    ..data.shape.join().clusters().map(mark => if mark == "#" { picture("parasol", unit, colour: hue.lighten(15%)) }))
} else {
  cells-of(data, 0, 0, data.width, data.height, size / calc.max(data.width, data.height))
}
#let framed-art(data, size, hue) = box(width: size, height: size, align(center + horizon, art(data, size, hue)))

// Things side by side, in centred lines.
#let lines-of(things, across, gap) = stack(spacing: gap,
  ..things.chunks(across).map(line => align(center, stack(dir: ltr, spacing: gap, ..line))))

#let resource(card, hue) = {
  let count = card.parts.len()
  let across = calc.ceil(calc.sqrt(count))
  let size = if count == 1 { 38mm } else { 42mm / across }
  // A fanned hand shows only this corner.
  let corner = stack(spacing: 0.5mm,
    ..card.parts.map(((key, name)) => picture(key, calc.min(6.5mm, 18mm / count), name: name)))
  framed(hue, fill: cream,
    (0mm, band(hue, 13mm, heading-of(card.name))),
    (14.5mm, box(width: 55mm, align(left, corner))),
    (17mm, box(height: 52mm, align(horizon,
      lines-of(card.parts.map(((key, name)) => picture(key, size, name: name)), across, 0mm)))),
    (71mm, notes(hue, (card.text,), 11mm)))
}

#let pigeon(card, hue) = framed(hue,
  (0mm, band(hue, 13mm, heading-of(card.name))),
  (17mm, disc(32mm, hue.lighten(88%), picture("pigeon", 32mm))),
  (52mm, fitted(inner, 27mm, text(size: 12pt, card.text))))

#let objective(card, hue) = {
  let points = disc(10mm, white, name-in(8mm, 7mm, card.points, 18pt, weight: "bold", fill: hue))
  // A number never starts a line.
  let goal = card.text.replace(regex(" (\d)"), found => sym.space.nobreak + found.captures.first())
  framed(hue,
    (0mm, band(hue, 13mm, stack(dir: ltr, spacing: 2mm, points, heading-of(card.name, width: 41mm)))),
    (16mm, framed-art(card.art, 38mm, hue)),
    (56mm, fitted(inner, 15mm, text(size: 12pt, goal))),
    (73mm, if card.notes != () { notes(hue, card.notes, 9mm) }))
}

#let majority-card(card, hue) = {
  let foot = 3mm + 3mm * card.notes.len()
  let pitch = calc.min(22mm, (67mm - foot) / card.majorities.len())
  let size = pitch - 1.6mm
  let entry(majority) = box(height: pitch, grid(columns: 2, rows: pitch, column-gutter: 2.5mm, align: horizon,
    framed-art(majority.art, size, hue),
    fitted(inner - size - 2.5mm, size, at: left + horizon, {
      text(size: 12pt, weight: "bold", fill: hue, majority.name)
      linebreak()
      text(size: 9pt, majority.text)
    })))
  framed(hue,
    (0mm, band(hue, 13mm, heading-of(card.name))),
    (14mm, box(height: 67mm - foot, align(horizon, stack(..card.majorities.map(entry))))),
    (82mm - foot, notes(hue, card.notes, foot)))
}

#let restaurant(card, hue) = {
  let count = card.cost.len()
  let has-power = card.text != ""
  let room = if card.text.len() > 130 { 13mm } else if has-power { 19mm } else { 38mm }
  let lines = if count > 3 and not has-power { 2 } else { 1 }
  let across = calc.ceil(count / lines)
  let width = calc.min(17mm, 53mm / across)
  let size = calc.min(width - 1.5mm, room / lines - 4mm)
  let ingredient((key, name)) = box(width: width, align(center, stack(
    picture(key, size, name: name), name-in(width - 0.8mm, 3.6mm, name, 6.5pt, font: sans))))
  let figure(number, name) = stack(spacing: 0.4mm,
    name-in(15mm, 6mm, number, 19pt, weight: "bold", fill: hue), name-in(15mm, 3mm, name, 6.5pt, font: sans))
  let figures = stack(dir: ltr, spacing: 2mm,
    figure(card.points, say.points), figure(card.income, say.income), figure(str(card.length), say.length))
  framed(hue, fill: cream,
    (0mm, band(hue, 13mm, heading-of(card.name))),
    (12.8mm, awning(57mm, 4, hue)),
    (19.5mm, figures),
    (30.5mm, line(length: inner, stroke: 0.4pt + rule)),
    (31.5mm, small(size: 6pt, upper(say.cost))),
    (34.5mm, box(height: room, align(horizon, lines-of(card.cost.map(ingredient), across, 0mm)))),
    (35.5mm + room, if has-power { fitted(inner, 38mm - room, text(size: 10.5pt, card.text)) }),
    (75mm, band(hue.lighten(88%), 7mm, name-in(inner, 5mm, card.row, 10.5pt, weight: "bold", fill: hue))))
}

#let faces = (
  resources: resource, objectives: objective, pigeons: pigeon, majority_cards: majority-card, restaurants: restaurant,
)
#let emblems = (
  resources: "resource-bread", objectives: "parasol", pigeons: "pigeon", majority_cards: "fountain", restaurants: "facade",
)

// Every copy of every card.
#let faces-of(deck) = deck.cards.map(card => (faces.at(deck.kind)(card, hues.at(deck.kind)),) * card.copies).flatten()

#let back-of(deck) = {
  let hue = hues.at(deck.kind)
  framed(hue, fill: hue.lighten(88%),
    (-0.2mm, awning(57mm, 3, hue)),
    (20mm, disc(34mm, white, picture(emblems.at(deck.kind), 24mm, colour: hue))),
    (58mm, name-in(inner, 9mm, deck.name, 19pt, weight: "bold", fill: hue)),
    (74mm, small(fill: hue, tracking: 1.5pt, "BANQUETE")))
}

// Nine to a sheet, each sheet followed by its backs in mirrored order.
#let card-pages() = {
  let cards = doc.decks.map(deck => faces-of(deck).map(face => (face: face, back: back-of(deck)))).flatten()
  let sheet(name, lines) = page(margin: 0mm, footer: none, {
    mark-page("cards")
    place(left + horizon, dx: 6.5mm, rotate(-90deg, reflow: true, box(width: 84mm,
      fitted(84mm, 3mm, running(name)))))
    place(center + horizon, cut-marks(3, 3, card-width, card-height,
      grid(columns: (card-width,) * 3, rows: card-height, ..lines.flatten())))
  })
  for nine in cards.chunks(9) {
    let lines = nine.chunks(3)
    sheet(say.cards, lines.map(line => line.map(card => card.face)))
    sheet(say.backs, lines.map(line => (none,) * (3 - line.len()) + line.rev().map(card => card.back)))
  }
}
