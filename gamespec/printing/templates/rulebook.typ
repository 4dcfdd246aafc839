// A rulebook, as document.py has it.

#import "style.typ": *
#import "pieces.typ": piece

#let margin = (x: 17mm, top: 17mm, bottom: 20mm)

#let led(one) = {
  if one.lead != "" { text(font: sans, size: 0.88em, weight: "bold", one.lead) + " " }
  one.text
}

#let points(all) = list(..all.map(one => {
  led(one)
  if one.under != () { points(one.under) }
}))

// A picture of a piece, without its white border.
#let small-piece(number, width) = {
  let look = job.looks.at(number)
  let (across, down, border) = if look.shape == "token" { (25mm, 25mm, 1mm) } else { (..job.card.map(side => side * 1mm), 3mm) }
  let factor = width / (across - 2 * border) * if look.shape == "token" { 0.7 } else { 1 }
  box(pad(-border * factor, scale(factor * 100%, reflow: true, piece(number, across, down))))
}

#let picture-row(own) = {
  set text(font: sans, size: 0.8em)
  let width = if own.label == "" { 15.4mm } else { 11.2mm }
  let exhibits = own.exhibits.map(one => box(stack(spacing: 1mm,
    small-piece(one.look, width),
    ..if one.caption != "" { (box(width: width * if job.looks.at(one.look).shape == "token" { 0.7 } else { 1 }, align(center, one.caption)),) })))
  let shown = par(leading: 2.2mm, exhibits.join(h(1.4mm, weak: true)) + own.words)
  if own.label == "" { block(spacing: 2.8mm, shown) } else {
    block(breakable: false, spacing: 2.8mm, grid(columns: (if own.exhibits.len() > 4 { auto } else { 24mm }, 1fr), column-gutter: 3mm, align: left + horizon, text(fill: muted, own.label), shown))
  }
}

#let grid-of(own) = {
  set text(font: sans, size: 0.8em)
  set par(leading: 0.5em)
  let count = own.rows.first().len()
  let is-wordy = own.head == () and own.rows.any(row => row.first().len() > 24)
  table(
    columns: if own.head != () { (1fr,) + range(1, count).map(at => if own.rows.all(row => row.at(at).len() < 4) { 2.6em } else { auto }) } else if is-wordy { if own.rows.all(row => row.last().split("\n").all(one => one.len() < 28)) { (1fr, auto) } else { (1fr, 1fr) } } else { (auto, 1fr) },
    align: (x, _) => if own.head != () and x > 0 { center } else { left },
    stroke: (_, y) => (bottom: if y == 0 and own.head != () { 0.7pt + ink } else { 0.3pt + rule }),
    inset: (x: 1.4mm, y: 1.4mm),
    ..if own.head != () { (table.header(..own.head.map(strong)),) },
    ..own.rows.map(row => row.enumerate().map(((at, cell)) => table.cell(breakable: false,
      if at == 0 and own.head == () and not is-wordy { strong(cell) } else { cell }))).flatten(),
  )
}

#let entry(own) = {
  let look = job.looks.at(own.look)
  block(breakable: false, spacing: 3mm, grid(columns: (auto, 1fr), column-gutter: 3mm, small-piece(own.look, 15.4mm), {
    set par(spacing: 0.55em)
    par(text(font: sans, size: 0.88em, weight: "bold", own.title))
    par(text(font: sans, size: 0.76em, fill: muted, own.facts))
    for one in look.text { par(text(size: 0.93em, one)) }
  }))
}

#let blocks(all) = for own in all {
  if own.is == "Paragraph" {
    if own.style == "note" {
      block(width: 100%, breakable: own.text.len() > 600, inset: (left: 2.6mm, y: 0.9mm), stroke: (left: 1.4pt + rule), led(own))
    } else if own.style == "small" {
      block(sticky: true, text(font: sans, size: 0.8em, fill: muted, own.text))
    } else {
      block(sticky: own.text == "", par(text(size: if own.style == "opening" { 1.12em } else { 1em }, led(own))))
    }
  } else if own.is == "Bullets" {
    points(own.points)
  } else if own.is == "Table" {
    block(breakable: own.rows.len() > 6, grid-of(own))
  } else if own.is == "Picture" {
    own.rows.map(picture-row).join()
  } else if own.is == "Catalogue" {
    own.entries.map(entry).join()
  } else if own.is == "Diagram" {
    align(center, image(bytes(own.svg), format: "svg", alt: own.description, width: 100%, height: 50mm, fit: "contain"))
  } else {
    let body = {
      block(sticky: true, text(font: sans, size: 0.88em, weight: "bold", fill: accent, own.title))
      text(size: 0.95em, blocks(own.blocks))
    }
    context block(width: 100%, fill: panel, stroke: 0.4pt + rule, radius: 1.5mm, inset: 3mm,
      breakable: measure(body, width: 78mm).height > 170mm, body)
  }
}

#let section(own, level) = {
  if own.title != "" { heading(level: level, own.title) }
  blocks(own.blocks)
  for inner in own.sections { section(inner, level + 1) }
}

#let aid-tables(own, size) = {
  set text(size: size)
  block(width: 26em, blocks(own.blocks))
  for inner in own.sections {
    heading(level: 2, inner.title)
    table(columns: (9.5em, 1fr), inset: 0.5em, stroke: (x: none, y: 0.4pt + rule), ..inner.blocks.first().points.map(one => {
      let told = { if one.text != "" { one.text }; if one.under != () { points(one.under) } }
      let lead = led((lead: one.lead.trim(regex("\s*:"), at: end), text: ""))
      if one.lead == "" { table.cell(colspan: 2, told) } else { (table.cell(fill: panel, lead), [#told]) }
    }).flatten())
  }
}

// The type gets smaller until all of it fits.
#let aid(own, title) = {
  heading(level: 1, title + " · " + own.title)
  block(height: 1fr, width: 100%, clip: true, layout(room => {
    let fits(size) = measure(aid-tables(own, size), width: room.width).height <= room.height
    let size = (13pt, 12pt, 11pt, 10.5pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt, 7pt).find(fits)
    if size != none { aid-tables(own, size) } else { columns(2, aid-tables(own, 6pt)) }
  }))
}

// They share a page if both can still be read at ease. It needs a context.
#let flow-and-aid(flow, help, title) = {
  if flow == none { return page(aid(help, title)) }
  let own = flow.blocks.first()
  let drawn = image.with(bytes(own.svg), format: "svg", alt: own.description)
  let (natural, headings) = (measure(drawn()), 32mm)
  let (width, height) = (job.paper.at(0) * 1mm - 2 * margin.x, job.paper.at(1) * 1mm - margin.top - margin.bottom)
  let spare = height - headings - measure(aid-tables(help, 10pt), width: width).height
  let zoom = calc.min(1, width / natural.width, spare / natural.height)
  if zoom >= 0.75 {
    return page({ heading(level: 1, flow.title); align(center, drawn(width: natural.width * zoom)); aid(help, title) })
  }
  page({
    heading(level: 1, flow.title)
    block(height: 1fr, width: 100%, layout(room => {
      align(center, drawn(width: natural.width * calc.min(1.25, room.width / natural.width, room.height / natural.height)))
    }))
  })
  page(aid(help, title))
}

#let rulebook(book) = {
  set page(width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm, margin: margin,
    footer: context text(font: sans, size: 8pt, fill: muted,
      grid(columns: (1fr, auto, 1fr), align: (left, center, right), book.title, book.footnote, counter(page).display())))
  set columns(gutter: 8mm)
  set text(font: serif, size: 10.5pt)
  set par(leading: 0.52em, spacing: 0.8em)
  set list(marker: (text(fill: accent)[•], text(fill: accent)[–]), spacing: 0.65em, body-indent: 0.45em)
  show heading: set text(font: sans, weight: "bold")
  show heading.where(level: 1): own => block(width: 100%, above: 7mm, below: 3mm, sticky: true, inset: (bottom: 1.8mm),
    stroke: (bottom: 0.8pt + accent), text(size: 13.5pt, fill: accent, own.body))
  show heading.where(level: 2): own => block(above: 1.35em, below: 0.65em, sticky: true, text(size: 0.85em, own.body))
  show: breaking.with(36)
  show "†": mark => super(typographic: false, size: 0.7em, mark)
  show regex("\w'\w"): word => word.text.replace("'", "’")

  page(columns: 2, {
    place(top, scope: "parent", float: true, clearance: 8mm, block(
      width: 100%, inset: (x: 7mm, y: 8mm), radius: 2mm, fill: if not low-ink { accent }, stroke: accent, {
        set text(font: sans, fill: if low-ink { ink } else { white })
        stack(spacing: 5mm, text(size: 30pt, weight: "bold", book.title), text(size: 12pt, book.subtitle))
      }))
    for chapter in book.chapters.filter(chapter => chapter.page == "columns") { section(chapter, 1) }
  })
  let (flow, help) = ("picture", "aid").map(sort => book.chapters.find(chapter => chapter.page == sort))
  if help != none { context flow-and-aid(flow, help, book.title) }
}
