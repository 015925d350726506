// All text arrives as strings in `doc` and is never evaluated, so a user's name cannot become markup.
#let doc = json("document.json")
#let accent = rgb("#332288")
#let muted = luma(105)
#let sans = "DejaVu Sans"
#let colours = (problem: rgb("#B8202E"), fine: rgb("#117733"), inconclusive: rgb("#7A6A10"), untested: muted)
#let (width, height) = (17cm, 25.8cm)  // inside the margins

#set document(title: doc.title, date: none)
#set text(font: ("Libertinus Serif", sans), size: 10.5pt, lang: doc.lang, hyphenate: false, ligatures: false)
#set par(leading: 0.52em, spacing: 0.7em)
#set enum(tight: false, spacing: 0.7em)
#set page(paper: "a4", margin: (x: 2cm, top: 1.8cm, bottom: 2cm), footer: context {
  set text(font: sans, size: 7pt, fill: muted)
  [#doc.footer #h(1fr) #counter(page).display("1 / 1", both: true)]
})
#show regex("--[a-z]+"): box  // a flag is never split
#show heading: set text(font: sans, fill: accent)
#let ruled(body) = block(above: 1.2em, below: 0.6em, sticky: true, width: 100%, inset: (bottom: 5pt),
  stroke: (bottom: 0.7pt + accent), text(font: sans, fill: accent, weight: "bold", size: 14pt, body))
#show heading.where(level: 1): it => ruled(it.body)
#show heading.where(level: 2): it => block(above: 1.2em, below: 0.7em, sticky: true, text(size: 10pt, it.body))
#let tall(body) = measure(block(width: width, body)).height

// ---- Tables

// A very long word may break anywhere, so that it stays in its column.
#show regex("\\w{24,}"): word => word.text.clusters().chunks(8).map(array.join).join(sym.zws)

#let sheet(data) = block(breakable: data.rows.len() > 26, above: 1.3em, below: 1.1em, {
  let (words, all) = (data.text_columns, data.header.len())
  set text(font: sans, size: if all > 9 { 6.4pt } else { 7pt })
  if data.caption != "" { block(below: 0.8em, sticky: true, text(size: 7.5pt, weight: "bold", data.caption)) }
  let starts = data.groups.fold((words,), (sums, (_, span)) => sums + (sums.last() + span,))
  let heads = calc.min(data.groups.len(), 1)
  let above = data.groups.map(((title, span)) => table.cell(colspan: span, align: center + bottom, text(fill: accent, title)))
  let unbroken(x) = data.header.at(x).split(" ") + data.rows.map(row => row.at(x))
  let share(x) = 1fr * calc.max(7, ..unbroken(x).map(each => each.clusters().len()))
  let prose(x) = 1fr * calc.min(60, calc.max(12, ..data.rows.map(row => row.at(x).clusters().len())))
  table(
    // The room to spare goes to the numbers, unless the table is mostly text.
    columns: range(all).map(x => if all < 6 and (words > 1 or prose(0) > 50fr) {
      if x < words and (x > 0 or prose(0) > 30fr) { prose(x) } else { auto }
    } else if x >= words { share(x) } else if prose(x) > 36fr { 34% / words } else { auto }),
    align: (x, y) => if x < words { left + horizon } else { right + horizon },
    stroke: (x, y) => if above.len() > 0 and x in starts { (left: 0.4pt + luma(200)) },
    fill: (x, y) => if y > heads and calc.even(y - heads) { rgb("#F5F4F0") },
    inset: (x: if all > 6 { 3pt } else { 5pt }, y: 2.5pt),
    table.header(
      ..if above.len() > 0 { (table.cell(colspan: words)[], ..above) },
      ..data.header.map(title => text(fill: accent, title)),
      table.hline(stroke: 0.5pt + muted),
    ),
    ..data.rows.flatten(),
  )
})

#let scorecard(card) = block(above: 1em, {
  let is_wide = card.columns.len() > 3
  set text(font: sans, size: if is_wide or card.areas.len() > 12 { 6.4pt } else { 7.3pt })
  let cell((verdict, label, figure, move)) = table.cell(
    fill: colours.at(verdict).lighten(if verdict == "problem" { 84% } else { 92% }), {
      let word = text(fill: colours.at(verdict), weight: if verdict == "problem" { "bold" } else { "regular" }, label)
      let moved = if move != "" { text(style: "italic", fill: muted, move) }
      if is_wide [#word #h(1fr) #moved #linebreak() #figure] else [#word #moved #h(0.5em) #h(1fr) #box(figure)]
    })
  table(columns: (auto, ..card.columns.map(_ => 1fr)), stroke: 1.5pt + white, align: horizon,
    inset: (x: 4pt, y: if card.areas.len() > 12 { 3.2pt } else { 4.2pt }),
    table.header([], ..card.columns.map(title => align(center, text(fill: accent, weight: "bold", title)))),
    ..card.areas.map(((area, cells)) => (text(fill: accent, weight: "bold", area), ..cells.map(cell))).flatten())
})

#let exhibit(data) = if "areas" in data { scorecard(data) } else { sheet(data) }

// ---- A section is a question, its answer and its picture, and is never parted.

#let section(data, scale: 1.0, outlined: true) = {
  if data.heading != "" { if outlined { heading(level: 1, data.heading) } else { ruled(text(size: 11pt, data.heading)) } }
  if data.byline != "" { block(above: 0.5em, sticky: true, text(size: 8.5pt, style: "italic", fill: muted, data.byline)) }
  if data.question != "" { heading(level: 2, outlined: false, data.question) }
  if data.answer != "" { par(data.answer) }
  if data.remedy != "" { par[#text(fill: accent, style: "italic", doc.words.remedy) #data.remedy] }
  if data.steps.len() > 0 { enum(..data.steps) }
  for row in data.charts {
    block(above: 0.9em, below: 0.5em, grid(columns: row.map(chart => chart.share * scale * width),
      ..row.map(chart => image(chart.file, width: 100%, alt: chart.title))))
  }
  for each in data.exhibits { exhibit(each) }
  if data.remarks != "" { par(text(size: 8.5pt, fill: muted, data.remarks)) }
}

// Sections are dealt into pages so as to leave the least empty. A page's pictures may shrink a little to fit.
#let (gap, smallest) = (0.55cm, 0.84)
#let pages(pieces) = context {
  let sizes = pieces.map(piece => (tall(piece(1.0)), tall(piece(smallest))))
  let fit(first, end) = {
    let (full, least) = (0, 1).map(side => sizes.slice(first, end).map(size => size.at(side) + gap).sum() - gap)
    let squeeze = if full <= height { 0 } else if full > least { (full - height) / (full - least) } else { 2 }
    (squeeze: squeeze, spare: calc.max(height - full, 0pt))
  }
  let best = ((cost: 0, starts: ()),)
  for end in range(1, pieces.len() + 1) {
    let options = range(calc.max(end - 6, 0), end).map(first => (first, fit(first, end)))
      .filter(((first, page)) => page.squeeze <= 1 or first == end - 1)
      .map(((first, page)) => (
        cost: best.at(first).cost + calc.pow(page.spare / height, 2) + 0.02 * page.squeeze,
        starts: best.at(first).starts + (first,)))
    best.push(options.sorted(key: option => option.cost).first())
  }
  let starts = best.last().starts
  for (first, end) in starts.zip(starts.slice(calc.min(1, starts.len())) + (pieces.len(),)) {
    let page = fit(first, end)
    for index in range(first, end) {
      if index > first { v(gap + calc.min(page.spare / (end - first), 1cm)) }
      block(spacing: 0pt, width: 100%, breakable: page.squeeze > 1, pieces.at(index)(1 - calc.min(page.squeeze, 1) * (1 - smallest)))
    }
    pagebreak(weak: true)
  }
}

// The largest of these sizes at which something fills no more than one page.
#let one-page(body-at, sizes) = context {
  body-at(sizes.find(size => size == sizes.last() or tall(body-at(size)) <= height - 1.3cm))
}

// ---- The document

#let front(size) = {
  block(below: 0.9em, text(font: sans, size: 24pt, weight: "bold", fill: accent, doc.title))
  text(font: sans, size: 9.5pt, fill: muted, doc.subtitle)
  set text(size: size)
  for part in doc.front {
    heading(level: 2, outlined: false, part.heading)
    let item((sentence, details)) = {
      if details.len() > 0 { strong(delta: 200, sentence) } else { sentence }
      for (label, detail) in details { block(above: 0.55em, [#text(fill: accent, style: "italic", label) #detail]) }
    }
    if part.text != "" { par(part.text) }
    if part.items.len() > 0 { enum(spacing: 0.9em, ..part.items.map(item)) }
    for each in part.exhibits { exhibit(each) }
  }
}
#let contents = context {
  set text(font: sans, size: 7.5pt, fill: muted)
  let entry(it) = box(link(it.location(), [#it.body #text(fill: accent, weight: "bold", str(it.location().page()))]))
  [#text(fill: accent, weight: "bold", doc.words.contents) #h(0.8em) #query(heading.where(level: 1)).map(entry).join([ #h(0.8em) ])]
}
#let story = doc.story.map(data => scale => section(data, scale: scale))

#if doc.front_stands_alone {
  one-page(front, (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt))
  v(1fr)
  block(breakable: false, contents)
  pagebreak()
  pages(story)
} else {
  pages((_ => one-page(front, (10.5pt, 10pt, 9.5pt, 9pt, 8.5pt)), ..story))
}

#if doc.guide.len() > 0 {
  one-page(size => {
    heading(level: 1, doc.words.guide)
    text(font: sans, size: 8.5pt, fill: muted, doc.subtitle)
    set text(size: size)
    for data in doc.guide { section(data) }
  }, (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt, 9pt))
  pagebreak(weak: true)
}

#if doc.appendix.len() > 0 { heading(level: 1, doc.words.appendix) }
#for data in doc.appendix { block(breakable: data.question == "", width: 100%, above: 1.4em, section(data, outlined: false)) }

#block(breakable: doc.method.players.rows.len() > 26, above: 1.3em)[
  #heading(level: 1, doc.words.method)
  #sheet(doc.method.players)
  #for paragraph in doc.method.paragraphs { par(text(size: 9.5pt, paragraph)) }
  #if doc.method.limits.len() > 0 {
    heading(level: 2, outlined: false, doc.words.limits)
    text(size: 9.5pt, list(..doc.method.limits))
  }
  #heading(level: 2, outlined: false, doc.words.reproduce)
  #grid(columns: (auto, 1fr), gutter: 8pt,
    ..doc.method.facts.map(((name, value)) => (text(fill: muted, size: 9.5pt, name), raw(value))).flatten())
]
