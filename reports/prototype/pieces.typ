// The buildings, the tiles, the players' boards and the square.
#import "look.typ": *

#let cut = 0.3pt + luma(110)
#let caption(body) = block(above: 5mm, below: 2mm, sticky: true, small(size: 8pt, weight: "bold", fill: wine, body))

// ---- Buildings and tiles

// One that is longer than a sheet comes in parts, to lay end to end.
#let building(card) = range(card.length).chunks(10).map(part => {
  let width = part.len() * cell - 2mm
  box({
    facade(part.len(), cell, wine, wall: cream, body: stack(spacing: 0.6mm,
      name-in(width, 6.4mm, card.name, 14pt, weight: "bold", fill: wine),
      name-in(width, 3.2mm, card.row, 7pt, font: sans)))
    place(top + left, rect(width: part.len() * cell, height: cell, stroke: 0.8pt + wine))
  })
})

#let tiles(pieces, height: tile) = if pieces != () {
  block(spacing: 0mm,
    grid(columns: (tile,) * 11, rows: height, align: center + horizon, ..pieces.map(grid.cell.with(stroke: cut))))
}

#let marker(sign, name, fill, ink) = box(width: tile - 1.4mm, height: tile - 1.4mm, radius: 2mm, fill: fill,
  align(center + horizon, stack(spacing: 0.8mm,
    small(sign, size: 13pt, weight: "bold", fill: ink), name-in(tile - 2.6mm, 5mm, name, 6pt, font: sans, fill: ink))))

#let owner(seat) = box(width: tile - 1.2mm, height: tile / 2 - 1.2mm, radius: 50%, fill: rgb(seat.colour),
  stroke: 0.8pt + white, align(center + horizon, small(seat.letter, size: 11pt, weight: "bold", fill: rgb(seat.ink))))

#let pieces-of(seat) = block(above: 5mm, breakable: seat.pieces.terraces > 110, {
  let colour = rgb(seat.colour)
  let ink = rgb(seat.ink)
  let counts = seat.pieces
  let listed = ("terraces", "owners").filter(kind => counts.at(kind) > 0).map(kind => [#say.at(kind) × #counts.at(kind)])
  caption((seat.name, ..listed).join(" · "))
  tiles((terrace(seat, tile - 0.8mm),) * counts.terraces
    + (marker("▲", say.income, colour, ink),) * counts.income
    + (marker("●", say.to_spend, colour.lighten(80%), black),) * counts.to_spend)
  tiles((owner(seat),) * counts.owners, height: tile / 2)
})

#let restaurants = doc.decks.filter(deck => deck.kind == "restaurants").map(deck => deck.cards).flatten()
#let markers = (
  (marker("★", say.starts, wine, white),) * int(doc.has_start_marker) + (picture("blocked", tile),) * doc.blocking_markers)
#let seats-with-pieces = doc.seats.filter(seat => seat.pieces.values().sum() > 0)

#let piece-pages() = if restaurants + seats-with-pieces + markers != () {
  page(margin: (x: 13mm, top: 12mm, bottom: 16mm), footer: running(say.pieces), {
    mark-page("pieces")
    if restaurants != () {
      caption(say.buildings)
      let longest-first = restaurants.sorted(key: card => -card.length)
      par(leading: 2mm, longest-first.map(card => building(card) * card.copies).flatten().join(h(2mm, weak: true) + sym.zws))
    }
    if markers != () {
      caption[#say.markers #if doc.blocking_markers > 0 [· #say.blocking × #doc.blocking_markers]]
      tiles(markers)
    }
    for seat in seats-with-pieces { pieces-of(seat) }
    mark-page("pieces")
  })
}

// ---- A player's board

// It stays in view while a tile covers the space.
#let price-tag(data) = box(height: 4.6mm, inset: (x: 1.8mm), radius: 50%, stroke: 0.5pt + rgb("#8a6a00"),
  fill: if data.is_gold { gold } else { white },
  align(horizon, small(size: 8pt, weight: "bold", fill: black, str(data.price) + if data.is_gold { "▲" })))

#let space(data, size, covered-by: none) = stack(spacing: 0.6mm, align(center, price-tag(data)),
  box(width: size, height: size, stroke: 0.5pt + rule, fill: if data.is_gold { gold } else { cream }, {
    if covered-by != none {
      terrace(covered-by, size)
    } else {
      place(center + horizon, name-in(size - 2mm, size / 2, str(data.score), 0.44 * size, weight: "bold"))
      place(center + bottom, dy: -0.5mm, name-in(size - 1mm, 3mm, data.product, 6pt, font: sans, fill: muted))
    }
  }))

#let board(seat) = page(flipped: true, margin: (x: 10mm, top: 10mm, bottom: 13mm), footer: running(seat.name),
  footer-descent: 2mm, align(center, block(width: 16 * tile, {
    set align(left)
    let colour = rgb(seat.colour)
    let label(name, note) = block(above: 3.6mm, below: 2mm, sticky: true,
      within(16 * tile)[#text(size: 12pt, weight: "bold", name) #h(2mm) #small(note)])
    mark-page("boards")
    block(spacing: 0mm, width: 100%, height: 14mm, fill: colour, inset: (x: 4mm), radius: (top: 2mm),
      grid(columns: (auto, 1fr), rows: 14mm, align: (left + horizon, right + horizon),
        text(size: 22pt, weight: "bold", fill: rgb(seat.ink), seat.name),
        fitted(180mm, 11mm, at: left + horizon, small(size: 8pt, fill: rgb(seat.ink), say.board_key))))
    block(spacing: 0mm, awning(16 * tile, 20, colour))
    for row in doc.rows {
      label(row.name, "")
      block(spacing: 0mm, grid(columns: (tile,) * 16, row-gutter: 1.5mm,
        ..row.spaces.map(data => grid.cell(breakable: false, space(data, tile)))))
    }
    label(say.income, say.income_key)
    block(spacing: 0mm, breakable: false, grid(columns: (tile,) * 16, rows: tile, align: center + horizon,
      stroke: 0.5pt + rule, fill: colour.lighten(88%), ..range(32).map(income => text(size: 14pt, str(income)))))
    mark-page("boards")
  })))

// ---- The square

#let frame = 5mm

// The fewest stretches of at most so many cells, as even as they can be. Each is its first cell and its length.
#let stretches(cells, most) = {
  let count = calc.ceil(cells / most)
  let edges = range(count + 1).map(index => calc.floor(index * cells / count))
  edges.windows(2).map(((first, end)) => (first, end - first))
}

#let part-of-square(square, x, across, y, down) = {
  let is-edge = (west: x == 0, east: x + across == square.width, north: y == 0, south: y + down == square.height)
  let border(side) = if is-edge.at(side) { frame } else { 0mm }
  let width = across * cell + border("west") + border("east")
  let height = down * cell + border("north") + border("south")
  cut-marks(1, 1, width, height, box(width: width, height: height, fill: wood, {
    place(dx: border("west"), dy: border("north"), {
      cells-of(square, x, y, across, down, cell)
      for (u, v, counts) in square.marks {
        let column = u - square.inset - x
        let line = v - square.inset - y
        if 0 <= column and column < across and 0 <= line and line < down {
          place(top + left, dx: column * cell + 1.6mm, dy: line * cell + 1.6mm, small(counts, size: 9pt, weight: "bold", fill: black))
        }
      }
    })
    let places = (north: (top + center, 0deg), south: (bottom + center, 0deg), west: (left + horizon, -90deg),
      east: (right + horizon, 90deg))
    for (side, (at, angle)) in places {
      let name = small(upper(doc.sides.at(side)), size: 8pt, weight: "bold", tracking: 2pt, fill: white)
      if is-edge.at(side) { place(at, rotate(angle, reflow: true, box(height: frame, align(horizon, name)))) }
    }
  }))
}

#let square-pages() = if doc.has_square {
  let columns = stretches(doc.square.width, 10)
  let lines = stretches(doc.square.height, 12)
  for (line, (y, down)) in lines.enumerate() {
    for (column, (x, across)) in columns.enumerate() {
      let plan = grid(columns: (3mm,) * columns.len(), rows: (3mm,) * lines.len(), stroke: 0.4pt + wood,
        fill: (u, v) => if (u, v) == (column, line) { wine })
      page(margin: (x: 0mm, top: 4mm, bottom: 16mm), footer: pad(x: 13mm, running(say.square)), {
        mark-page("square")
        place(center + horizon, part-of-square(doc.square, x, across, y, down))
        place(bottom + right, dx: -20mm, dy: 8mm, plan)
      })
    }
  }
}
