// The PDF: page one, what changed, the rules, the components and the score sheet.
#import "cards.typ": *
#import "rules.typ": *

#set document(title: "Banquete · " + doc.name, date: none)
#show: styled
#set page(paper: doc.paper, margin: (x: 17mm, top: 16mm, bottom: 18mm))
#set columns(gutter: 8mm)
#show heading.where(level: 1): it => block(width: 100%, below: 4mm, inset: (bottom: 2.5mm),
  stroke: (bottom: 0.8pt + wine), text(size: 22pt, fill: wine, it.body))
#show heading.where(level: 2): it => block(above: 4.5mm, below: 2.2mm, sticky: true, text(size: 13pt, fill: wine, it.body))

// ---- Page one

#let street = {
  let unit = 9mm
  let stand(x, y, body) = place(top + left, dx: x * unit, dy: y * unit, body)
  box(width: 19 * unit, height: 2.3 * unit, {
    for (index, (x, length)) in ((0, 3), (4, 4), (11, 4), (16, 3)).enumerate() {
      let colour = rgb(doc.seats.at(calc.rem(index, doc.seats.len())).colour)
      stand(x, 0, facade(length, unit, colour))
      for at in range(length - 1) { stand(x + at + 0.5, 1.2, picture("parasol", unit, colour: colour)) }
    }
    stand(8.4, 0, picture("fountain", 2.2 * unit))
    for x in (3, 15) { stand(x, 1.2, picture("lamp", unit)) }
    for x in (7.6, 10.5) { stand(x, 1.4, picture("pigeon", unit)) }
  })
}

#let contents = context {
  let lines = ()
  for part in ("changes", "rules", "cards", "pieces", "boards", "square", "scores") {
    let pages = query(<part>).filter(mark => mark.value == part).map(mark => mark.location().page())
    if pages == () { continue }
    let decks = doc.decks.map(deck => box[#deck.name × #deck.cards.map(card => card.copies).sum()])
    lines.push(text(weight: "bold", fill: wine, (pages.first(), pages.last()).dedup().map(str).join("–")))
    lines.push(strong(say.at(part)))
    lines.push[#say.at(part + "_how") #if part == "cards" [\ #small(decks.join(" · "))]]
  }
  table(columns: (auto, 42mm, 1fr), inset: (x: 2mm, y: 2.4mm), stroke: (x, y) => (bottom: 0.4pt + rule), ..lines)
}

#page({
  v(1fr)
  align(center, {
    street
    block(above: 10mm, text(size: 50pt, weight: "bold", fill: wine, "Banquete"))
    v(6mm)
    name-in(170mm, 9mm, doc.name, 22pt, style: "italic")
    v(4mm)
    small(size: 10pt, doc.subtitle)
  })
  v(1fr)
  heading(level: 2, say.to_print)
  par(doc.advice)
  if doc.changes == () { par(say.no_changes) }
  contents
  v(1fr)
  align(center, stack(spacing: 2mm,
    grid(columns: (10mm,) * 10, rows: (2.5mm,), stroke: (x: 0.5pt, bottom: 0.5pt)), small(say.ruler)))
})

// ---- What changed

#if doc.changes != () {
  page(footer: running(say.changes), {
    mark-page("changes")
    title(say.changes)
    block(height: 1fr, layout(room => fitted(room.width, room.height, at: left + top, {
      set text(size: 12pt)
      set par(spacing: 1em)
      for (name, sentences) in doc.changes {
        heading(level: 2, name)
        let across = if sentences.len() > 30 { 2 } else { 1 }
        grid(columns: (1fr,) * across, gutter: 1.5em, ..sentences.chunks(calc.ceil(sentences.len() / across))
          .map(column => list(tight: false, marker: text(fill: wine, "•"), ..column)))
      }
    })))
  })
}

#rule-pages()
#if doc.decks != () {
  pagebreak(weak: true, to: "odd")  // so that each back follows its face on the same sheet
  card-pages()
}
#piece-pages()
#for seat in doc.seats.filter(seat => seat.has_board) { board(seat) }
#square-pages()

// ---- The score sheet

#let ruled(columns, height, ..cells) = table(columns: columns, rows: height, align: center + horizon, inset: 1mm,
  stroke: 0.4pt + rule, fill: (x, y) => if y == 0 { cream }, ..cells)
#let head(name) = small(name, size: 7.5pt, weight: "bold", fill: wine)

#let score-pad = {
  let blanks = (none,) * doc.seats.len()
  let line(name) = (table.cell(align: left + horizon, name), ..blanks)
  ruled((26mm, ..blanks.map(_ => 1fr)), 8.5mm, none, ..doc.seats.map(seat => head(seat.letter)),
    ..doc.scores.sources.map(line).flatten(), table.hline(stroke: 0.9pt + black), ..line(strong(say.total)))
  block(above: 2mm, grid(columns: (26mm, auto), align: horizon, pad(left: 1mm, small(say.round)),
    grid(columns: (5.6mm,) * 10, rows: 4.6mm, align: center + horizon,
      ..range(1, doc.scores.rounds + 1).map(round => grid.cell(stroke: 0.4pt + rule, small(str(round)))))))
}

#page(footer: running(say.scores), {
  let headings = doc.scores.headings
  mark-page("scores")
  title(say.scores)
  heading(level: 2, say.adding_up)
  grid(columns: (1fr, 1fr), gutter: 5mm, ..(score-pad,) * 4)
  heading(level: 2, say.results)
  par[#say.results_how #doc.scores.endings]
  ruled((1fr,) * (headings.len() - 1) + (1.6fr,), 8.5mm, ..headings.map(head), ..(none,) * (4 * headings.len()))
  v(2mm)
  par(say.results_next)
  block(height: 1fr, layout(room => fitted(room.width, room.height, at: left + top,
    text(font: ("DejaVu Sans Mono", sans), size: 8pt, doc.scores.command))))
})
