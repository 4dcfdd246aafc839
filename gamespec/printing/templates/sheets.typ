// A sheet of pieces or a board, as sheets.py has measured it out.

#import "style.typ": *
#import "pieces.typ": piece

#let stroke-along(ends, stroke) = {
  let (x1, y1, x2, y2) = ends.map(number => number * 1mm)
  place(line(start: (x1, y1), end: (x2, y2), stroke: stroke))
}

// If the ruler is not 50 mm long, the printer has shrunk the page.
#let legend(note) = box(width: 160mm, height: 4.5mm, {
  stroke-along((0, 3.5, 50, 3.5), 0.4pt)
  for step in range(11) { stroke-along((5 * step, if calc.even(step) { 1 } else { 2.2 }, 5 * step, 3.5), 0.4pt) }
  place(dx: 52mm, dy: 1.4mm, text(size: 7pt, fill: muted, "50 mm  ·  " + note))
})

#let sheet(own) = page(width: own.width * 1mm, height: own.height * 1mm, margin: 0pt, {
  set text(font: sans)
  for slot in own.slots {
    let side = piece(slot.look, slot.width * 1mm, slot.height * 1mm)
    place(dx: slot.x * 1mm, dy: slot.y * 1mm, if slot.is_upside_down { rotate(180deg, side) } else { side })
  }
  for ends in own.marks { stroke-along(ends, 0.3pt) }
  if own.fold != none { stroke-along(own.fold, (thickness: 0.3pt, paint: muted, dash: "dashed")) }
  if own.legend != none {
    let (x, y, angle) = own.legend
    place(dx: x * 1mm, dy: y * 1mm, rotate(angle * 1deg, origin: top + left, legend(own.note)))
  }
  if own.board != none {
    let has-title = own.height - own.board.height * own.scale > 20
    place(center + horizon, stack(spacing: 5mm,
      ..if has-title { (text(size: 13pt, weight: "bold", job.title + " · " + own.board.title),) },
      image(bytes(own.board.svg), format: "svg", width: own.board.width * own.scale * 1mm)))
  }
})
