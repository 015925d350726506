// All text arrives as strings in `doc` and is never evaluated, so a user's name cannot become markup.
#let doc = json("document.json")
#let accent = rgb("#332288")
#let muted = luma(105)
#let sans = "DejaVu Sans"
#let colours = (problem: rgb("#882255"), fine: rgb("#117733"), inconclusive: rgb("#7A6A10"), info: muted)

#set document(title: doc.title, date: none)
#set text(font: ("Libertinus Serif", sans), size: 10.5pt, lang: doc.lang, hyphenate: false, ligatures: false)
#set par(leading: 0.55em, spacing: 0.8em)
#set page(paper: "a4", margin: (x: 2cm, top: 1.9cm, bottom: 2.1cm), footer: context {
  set text(font: sans, size: 7pt, fill: muted)
  [#doc.footer #h(1fr) #counter(page).display("1 / 1", both: true)]
})
#show heading: set text(font: sans, fill: accent)
#show heading.where(level: 1): it => block(above: 1.5em, below: 0.7em, sticky: true, width: 100%,
  inset: (bottom: 5pt), stroke: (bottom: 0.7pt + accent), text(size: 15pt, it.body))
#show heading.where(level: 2): it => block(above: 1.3em, below: 0.75em, sticky: true, text(size: 10pt, it.body))

#let badge(finding) = box(width: 100%, radius: 2pt, inset: (y: 2.5pt), fill: colours.at(finding.verdict).lighten(88%),
  align(center, text(font: sans, size: 6.5pt, fill: colours.at(finding.verdict), finding.label)))

#let findings(rows) = for finding in rows {
  block(breakable: false, spacing: 0.65em, grid(columns: (1.7cm, 1fr, 2.3cm), column-gutter: 6pt,
    move(dy: -1.5pt, badge(finding)),
    [#text(size: 10pt, finding.text) #text(size: 9pt, fill: muted, finding.more)],
    align(right, move(dy: 1pt, text(size: 8.5pt, fill: muted, finding.span)))))
}

#let charts(row, may-float) = {
  let images = grid(columns: row.map(chart => chart.share * 100%),
    ..row.map(chart => image(chart.file, width: 100%, alt: chart.title)))
  // A tall chart floats, so that text fills the gap that it would leave at the foot of a page.
  if may-float and row.first().height > 3.9 { place(bottom, float: true, clearance: 1.2em, images) }
  else { block(breakable: false, above: 1.1em, below: 1.1em, images) }
}

#let sheet(data) = {
  set text(font: sans, size: if data.header.len() > 4 { 6.3pt } else { 7pt })
  let words = data.text_columns
  show table: it => block(breakable: data.rows.len() > 12, it)
  block(above: 1.6em, below: 0.7em, sticky: true, text(size: 7.5pt, weight: "bold", data.caption))
  table(
    columns: range(data.header.len()).map(i => if i == 0 { if data.header.len() > 9 { 3fr } else if words > 1 { 3fr } else { 1.2fr } }
      else if i < words and data.header.len() > 3 { auto } else { 1fr }),
    align: (x, y) => if x < words { left + horizon } else { right + horizon },
    stroke: (x, y) => if y == 0 { (bottom: 0.5pt + muted) },
    fill: (x, y) => if y > 0 and calc.even(y) { rgb("#F5F4F0") },
    inset: (x: if data.header.len() > 5 { 2.5pt } else { 5pt }, y: 2.7pt),
    table.header(..data.header.map(title => text(fill: accent, title))),
    ..data.rows.flatten(),
  )
}

#text(font: sans, size: 25pt, weight: "bold", fill: accent, doc.title)
#v(-0.9em)
#text(font: sans, size: 9.5pt, fill: muted, doc.subtitle)

// Page one is set to fill its page. Its length is estimated, since measuring it would unsettle the page numbers.
#let front-lines = doc.front.map(part => (part.items + part.remarks).map(line => calc.ceil(line.len() / 95) + 0.3).sum(default: 0) + 1).sum(default: 0)

#for part in doc.front {
  set text(size: if front-lines < 32 { 11.5pt } else { 10.5pt })
  heading(level: 2, outlined: false, part.heading)
  if part.items.len() > 0 {
    if part.numbered { enum(tight: false, ..part.items) } else { list(tight: false, ..part.items) }
  }
  for remark in part.remarks { par(text(size: 9.5pt, fill: muted, remark)) }
  if part.command != "" { raw(part.command) }
}

#if doc.chapters.len() > 2 {
  heading(level: 2, outlined: false, doc.contents)
  if front-lines < 26 { outline(title: none, depth: 1) }
  else { block(height: 3.1cm, breakable: false, columns(2, outline(title: none, depth: 1))) }
  if front-lines < 42 { pagebreak() }
}

#par(text(size: 9.5pt, fill: muted, doc.how_to_read))

#for chapter in doc.chapters {
  if doc.chapters.len() > 1 { heading(level: 1, chapter.title) }
  for section in chapter.sections {
    heading(level: 2, section.question)
    findings(section.findings)
    for note in section.notes { par(text(size: 9.5pt, note)) }
    let long = section.sheets.any(data => data.rows.len() > 12)
    if long { place.flush() }  // no floating chart may land inside a long table
    for row in section.charts { charts(row, not long) }
    for data in section.sheets { sheet(data) }
  }
}

#place.flush()
#heading(level: 1, doc.method.title)
#for paragraph in doc.method.paragraphs { par(text(size: 9.5pt, paragraph)) }
#block(breakable: false, above: 1.3em)[
  #heading(level: 2, doc.method.reproduce)
  #grid(columns: (auto, 1fr), gutter: 8pt,
    ..doc.method.facts.map(((name, value)) => (text(fill: muted, size: 9.5pt, name), raw(value))).flatten())
]
