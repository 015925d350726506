// Colours, type and pictures. All text arrives as strings in `doc` and is never evaluated, so none can become markup.
#let doc = json("document.json")
#let say = doc.words
#let sans = "DejaVu Sans"
#let serif = ("Libertinus Serif", sans)
#let wine = rgb("#7a2530")
#let wood = rgb("#55504b")
#let muted = rgb("#5f594f")
#let rule = rgb("#b9ae95")
#let cream = rgb("#fdf8ea")
#let gold = rgb("#f3d36b")
#let cell = 18mm  // of the square
#let tile = 16mm  // so that a row of sixteen fits across a sheet

#let styled(body) = {
  set text(font: serif, size: 10.5pt, lang: doc.lang, hyphenate: false, ligatures: false, fill: rgb("#222222"))
  set par(leading: 0.5em, spacing: 0.7em)
  body
}
#let small(body, size: 7pt, fill: muted, ..more) = text(font: sans, size: size, fill: fill, ..more, body)

// ---- Text that must stay in its place

// A word that is wider than this may break anywhere.
#let within(width, body) = {
  show regex("\\S{6,}"): word => context {
    if measure(word.text).width > width { word.text.clusters().join(sym.zws) } else { word }
  }
  body
}

// Makes the body as much smaller as it takes to fit.
#let fitted(width, height, body, at: center + horizon) = context {
  let laid(factor) = block(width: width / factor, align(at.x, within(width / factor, body)))
  let factors = range(30).map(step => calc.pow(0.93, step))
  let factor = factors.find(factor => factor == factors.last() or measure(laid(factor)).height * factor <= height)
  let size = measure(laid(factor))
  let shrunk = scale(factor * 100%, origin: top + left, box(..size, laid(factor)))
  block(width: width, height: height, spacing: 0pt,
    align(at, box(width: width, height: size.height * factor, place(top + left, shrunk))))
}

// A name shrinks a little, rather than break a word.
#let name-in(width, height, name, size, at: center + horizon, ..style) = context {
  let widest = calc.max(1pt, ..name.split().map(word => measure(text(size: size, ..style, word)).width))
  let size = size * calc.clamp(0.98 * width / widest, 0.6, 1)
  fitted(width, height, at: at, par(leading: 0.35em, text(size: size, ..style, name)))
}

// ---- Pictures

#let drawing(markup, view, colour: wine, ..size) = image(format: "svg", ..size, bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' color='" + colour.to-hex() + "' viewBox='"
    + view.map(number => str(number).replace("−", "-")).join(" ") + "'>" + markup + "</svg>"))

// A strip of `stripes` awnings, each four stripes wide.
#let awning(width, stripes, colour) = drawing(
  range(stripes).map(at => "<g transform='translate(" + str(at + 0.5) + " 0)'>" + doc.pictures.awning + "</g>").join(),
  (0, 0.17, stripes, 0.33), colour: colour, width: width, height: 0.33 * width / stripes)

#let facade(length, unit, colour, wall: auto, body: none) = box(width: length * unit, height: unit, {
  place(top + left, rect(width: 100%, height: 0.69 * unit, fill: if wall == auto { colour } else { wall }))
  place(bottom + left, awning(length * unit, length, colour))
  place(top + left, box(width: 100%, height: 0.67 * unit, align(center + horizon, body)))
})

// An ingredient that is not the box's has a disc with its first letters.
#let picture(key, size, colour: wine, name: "") = box(width: size, height: size, {
  if key in doc.pictures {
    drawing(doc.pictures.at(key), (-0.5, -0.5, 1, 1), colour: colour, width: size, height: size)
  } else if key == "facade" {
    align(horizon, facade(2, size / 2, colour))
  } else {
    let letters = name.clusters()
    let short = upper(letters.first()) + letters.slice(1, calc.min(3, letters.len())).join()
    place(center + horizon, circle(radius: 0.44 * size, fill: rgb("#e9dcc0"), stroke: 0.04 * size + rgb("#4a3b28")))
    place(center + horizon, name-in(0.66 * size, 0.5 * size, short, 0.4 * size, weight: "bold", fill: rgb("#4a3b28")))
  }
})

#let terrace(seat, size) = box(width: size, height: size, {
  place(picture("parasol", size, colour: rgb(seat.colour)))
  place(center + horizon, small(seat.letter, size: 0.4 * size, fill: rgb(seat.ink), weight: "bold"))
})

// Some cells of a drawing of the square.
#let cells-of(square, x, y, across, down, unit) = box(fill: wood, width: across * unit, height: down * unit, drawing(
  square.markup, (square.inset + x, square.inset + y, across, down), width: across * unit, height: down * unit))

// ---- Sheets to cut

// Short lines round a grid of pieces, where the knife goes.
#let cut-marks(across, down, width, height, body) = box(width: across * width, height: down * height, {
  let mark(x, y, angle) = place(top + left, dx: x, dy: y, line(length: 3mm, angle: angle, stroke: 0.4pt))
  for x in range(across + 1) {
    mark(x * width, -4mm, 90deg)
    mark(x * width, down * height + 1mm, 90deg)
  }
  for y in range(down + 1) {
    mark(-4mm, y * height, 0deg)
    mark(across * width + 1mm, y * height, 0deg)
  }
  place(top + left, body)
  // A printer may not reach the marks at the sheet's edge.
  for x in range(1, across) {
    for y in range(down + 1) {
      mark(x * width, y * height - 1.5mm, 90deg)
      mark(x * width - 1.5mm, y * height, 0deg)
    }
  }
})

// Page one finds each part's pages by this.
#let mark-page(part) = [#metadata(part)<part>]
#let running(title) = context small(size: 6.5pt)[Banquete · #doc.name · #title · #counter(page).display()]
#let title(body) = heading(level: 1, body)
