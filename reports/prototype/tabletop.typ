// A page for each picture that Tabletop Simulator imports. Its last place holds the back, for a card that is hidden.
#import "cards.typ": *
#show: styled

#for sheet in doc.sheets {
  let faces = faces-of(sheet.deck).slice(sheet.first, count: sheet.count)
  let empty = (none,) * (sheet.across * sheet.down - 1 - sheet.count)
  page(width: sheet.across * card-width, height: sheet.down * card-height, margin: 0mm,
    grid(columns: (card-width,) * sheet.across, rows: card-height, ..faces, ..empty, back-of(sheet.deck)))
}
