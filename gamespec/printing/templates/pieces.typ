// The sides of cards and tokens. Each has a white border, so that a cut or a printer that is a little off shows
// nothing of its neighbour, and marks no card.

#import "style.typ": *

#let border = 3.5mm
#let smallest = 6pt

#let sign-of(colours) = text(font: "DejaVu Sans", weight: "regular", colours.sign)

// A sign from `display`, in the middle of a band of that height.
#let sign-in(sign, height) = block(height: height, align(center + horizon,
  text(size: height * 0.8, weight: "regular", top-edge: 0.8em, bottom-edge: -0.2em, sign)))

#let values-of(one) = one.values.map(((value, _)) => value)

#let mark(one) = {
  if one.name != "" { text(weight: "regular", one.name + " ") }
  one.values.map(((value, colour)) => if colour != "" { text(fill: swatch(colour).ink, value) } else { value }).join(", ")
}

#let badges(figures, colours, unit) = figures.map(values-of).flatten().map(value => box(
  fill: white, stroke: 0.5pt + colours.ink, radius: 1.4mm, inset: (x: 1.5mm * unit), height: 8.4mm * unit,
  align(center + horizon, text(fill: ink, weight: "bold", size: if value.clusters().len() > 3 { 9pt } else { 15pt } * unit, value)),
)).join(h(0.8mm))

// The corner figures whose badges leave room for the title. It needs a context.
#let badged(look, colours, width, unit) = look.corner.fold((), (kept, one) => {
  if measure(badges(kept + (one,), colours, unit)).width <= width * 0.5 { kept + (one,) } else { kept }
})

// The corner figures, the title and the sign of the colour. A long title takes two lines before it gets small.
#let header(look, colours, width, unit) = {
  set text(weight: "bold", fill: colours.on-band)
  let corner = badges(badged(look, colours, width, unit), colours, unit)
  let sign = text(size: 12pt * unit, sign-of(colours))
  let (gap, height) = (1.6mm * unit, 11.5mm * unit)
  let room = calc.max(8mm, width - measure(text(weight: "bold", corner)).width - measure(sign).width - 4 * gap)
  // Without a corner the title moves there, where it shows in a fan of cards.
  let title(size) = block(width: room, align(if corner == none { left } else { center },
    par(leading: 0.3em, text(size: size, weight: "bold", breaking(16, look.title)))))
  let fits(size) = {
    let words = look.title.split().filter(word => word.clusters().len() < 16)
    let widest = calc.max(0pt, ..words.map(word => measure(text(size: size, weight: "bold", word)).width))
    widest <= room and measure(title(size)).height <= height - 2.4mm * unit
  }
  let size = (13pt * unit, 11pt * unit, 9.5pt * unit, calc.max(smallest, 8pt * unit), smallest).find(fits)
  if size == none { [#metadata(look.name)<crowded>] }
  block(
    width: width, height: height, fill: colours.band, stroke: (bottom: 0.6pt + colours.edge), inset: (x: gap), clip: true,
    grid(columns: (auto, 1fr, auto), rows: 100%, column-gutter: gap, align: center + horizon,
      corner, title(if size == none { smallest } else { size }), sign),
  )
}

// What stands in the middle of a card that has no picture and no text.
#let emblem(look, colours, width, height, unit) = {
  set text(fill: colours.ink, weight: "bold")
  let caption(words) = on-one-line(text(tracking: 0.08em, weight: "bold", upper(words)), width - 8mm, 8.5pt * unit)
  let lines = if look.sort == "" { () } else { (caption(look.sort),) }
  let is-roomy = height > 50mm * unit
  if look.sign != "" { lines.push(sign-in(look.sign, calc.min(height * 0.4, width * 0.5))) }
  if look.corner == () or (look.sort != "" and look.sign == "") {
    lines.push(on-one-line(text(weight: "bold", look.title), width - 8mm, if look.sign == "" { 26pt } else { 18pt } * unit))
  }
  for one in look.corner.slice(0, calc.min(1, look.corner.len())) {
    let size = if look.sign == "" and is-roomy { 60pt } else { 26pt }
    let size = if one.values.len() > 1 { calc.min(22pt * unit, height * 0.35 / one.values.len()) } else { size * unit }
    if lines != () { lines.push([]) }
    lines.push(stack(spacing: 2.4mm * unit,
      ..if one.name != "" { (caption(one.name),) }, ..values-of(one).map(value => on-one-line(text(weight: "bold", value), width - 8mm, size))))
  }
  block(width: width, height: height, align(center + horizon, stack(spacing: 3.5mm * unit, ..lines)))
}

#let card-front(look, width, height) = context {
  let (colours, unit) = (swatch(look.colour), calc.min(width / 56mm, height / 63mm, 1.1))
  let (has-picture, inset) = (look.picture != "" and not low-ink, 2.6mm * unit)
  let has-words = look.text != () or look.bonuses != ()
  let is-emblem = not has-picture and not has-words
  // A badge has no room for the name of its figure, and some figures have no room for a badge.
  let is-told(one) = one.name == "" and one in badged(look, colours, width, unit)
  let figures = look.corner.slice(if is-emblem { calc.min(1, look.corner.len()) } else { 0 }).filter(one => not is-told(one)) + look.figures
  let strip(size) = if figures != () {
    let size = calc.min(size, 12pt * unit)
    block(width: width, inset: (x: inset, y: 0.55 * size), fill: white, stroke: (top: 0.4pt + colours.edge),
      align(center, text(size: calc.max(smallest, size * 0.85), weight: "bold", breaking(20, figures.map(mark).join([ · ])))))
  }
  // A reminder is no rule, so it gives way to a picture and is left out where it would crowd the emblem.
  let reminder = block(width: width, inset: inset, par(leading: 0.45em, text(size: calc.max(smallest, 10pt * unit), breaking(20, look.reminder))))
  let is-reminded = is-emblem and look.reminder != "" and measure(reminder).height <= height * 0.35
  let words(size) = if has-words {
    block(width: width, inset: inset, {
      set text(size: size)
      set par(leading: 0.45em, spacing: 0.75em)
      if look.bonuses != () {
        par(text(weight: "bold", look.bonuses.map(box).join(if has-picture { [ · ] } else { linebreak() })))
      }
      for one in look.text { par(breaking(20, one)) }
    })
  }
  let room = height - 11.5mm * unit
  let needed(size) = measure(strip(size)).height + measure(words(size)).height
  let is-terse = look.text == () and look.bonuses.all(one => one.clusters().len() < 13)
  let largest = if has-picture { 10 } else if is-terse { 19 } else { 13 } * unit
  let (halves, allowed) = (calc.max(12, int(largest * 2)), room * if has-picture { 0.6 } else { 1 })
  // Typst keeps every trial in memory, so they start from a guess: text takes room by the square of its size.
  let guess = int(halves * calc.sqrt(calc.min(1, allowed / calc.max(1pt, needed(halves * 0.5pt)))))
  let size = range(calc.max(12, guess), 11, step: -1).map(one => one * 0.5pt).find(size => needed(size) <= allowed)
  if size == none {
    size = smallest
    if needed(size) > room { [#metadata(look.name)<crowded>] }
  }
  let spare = calc.max(0pt, room - needed(size))
  let picture = if has-picture and spare > 8mm { calc.min(spare, if not has-words { spare } else { width * 0.8 }) } else { 0pt }
  let sign = if look.sign != "" and has-words and not has-picture and spare > 14mm { calc.min(spare - 2mm, 34mm) } else { 0pt }
  block(width: width, height: height, radius: 2.5mm, clip: true, fill: colours.tint, stroke: 0.8pt + colours.edge, stack(
    header(look, colours, width, unit),
    if picture > 0pt { image(look.picture, width: width, height: picture, fit: "cover") },
    if is-emblem { emblem(look, colours, width, spare - if is-reminded { measure(reminder).height } else { 0pt }, unit) },
    if is-reminded { reminder },
    if sign > 0pt { pad(top: sign * 0.15, text(fill: colours.ink, sign-in(look.sign, sign * 0.85))) },
    if has-words {
      let is-short = spare - picture > 0pt
      block(height: measure(words(size)).height + spare - picture - sign, align(center + if is-short { horizon } else { top }, words(size)))
    },
    strip(size),
  ))
}

#let card-back(look, width, height) = context {
  let colours = swatch(look.colour)
  let radius = calc.min(width, height) * 0.33
  let middle(body) = place(center + horizon, body)
  let lines = (look.title, ..look.figures.map(values-of).flatten()).filter(line => line != "")
  block(width: width, height: height, radius: 2.5mm, clip: true, fill: colours.band, stroke: 0.8pt + colours.edge, {
    let thread = 0.6pt + colours.on-band.transparentize(72%)
    if not low-ink {
      for step in range(1, 14) {
        let reach = step * 6mm
        place(dx: width / 2, dy: height / 2, polygon(stroke: thread, (0mm, -reach), (reach, 0mm), (0mm, reach), (-reach, 0mm)))
      }
    }
    middle(rect(width: width - 4mm, height: height - 4mm, radius: 1.5mm, stroke: 0.7pt + colours.on-band))
    if lines == () {
      middle(rotate(45deg, square(size: 8mm, fill: if not low-ink { colours.on-band }, stroke: colours.on-band)))
    } else {
      middle(circle(radius: radius, fill: white, stroke: 1.2pt + colours.ink))
      set text(fill: colours.ink)
      middle(stack(spacing: 2.5mm,
        ..if colours.sign != "" { (text(size: radius * 0.6, sign-of(colours)),) },
        ..lines.map(line => on-one-line(text(weight: "bold", line), radius * 1.6, radius * 0.6 / (lines.len() + 1)))))
    }
  })
}

#let token(look, side) = context {
  let colours = swatch(look.colour)
  let (room, values) = (side * 0.72, (look.corner + look.figures).map(values-of).flatten().join(" "))
  let line(words, size) = on-one-line(text(weight: "bold", words), room, side * size)
  let lines = if look.corner != () { (line(look.title, 0.13), line(values, 0.46)) } else {
    (
      if look.sign != "" { sign-in(look.sign, side * 0.36) } else if colours.sign != "" { text(size: side * 0.24, sign-of(colours)) },
      if look.title != "" { line(look.title, 0.24) },
      if values != none { line(values, 0.18) },
    )
  }
  let is-solid = look.is_back or look.corner == ()
  set text(fill: if is-solid { colours.on-band } else { colours.ink })
  block(width: side, height: side, radius: 50%, fill: if is-solid { colours.band } else { colours.tint }, stroke: 1pt + colours.edge,
    align(center + horizon, stack(spacing: side * 0.07, ..lines.filter(one => one != none))))
}

#let piece(number, width, height) = {
  let look = job.looks.at(number)
  set text(font: sans, size: 10pt, fill: ink, weight: "regular", hyphenate: false)
  set align(center + top)
  block(width: width, height: height, inset: if look.shape == "token" { width * 0.06 } else { border }, {
    if look.shape == "token" { token(look, width * 0.88) } else {
      (if look.is_back { card-back } else { card-front })(look, width - 2 * border, height - 2 * border)
    }
  })
}
