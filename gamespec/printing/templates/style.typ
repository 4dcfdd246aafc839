// What all the templates share. `job` is made in typesetter.py. Its texts are strings, and so never markup.

#let job = json(bytes(sys.inputs.job))
#let low-ink = job.low-ink

#let sans = ("Liberation Sans", "DejaVu Sans")
#let serif = ("Libertinus Serif", ..sans)
#let ink = rgb("#1c2330")
#let muted = rgb("#555e6c")
#let rule = rgb("#c3c9d2")
#let accent = if low-ink { ink } else { rgb("#17508f") }
#let panel = if low-ink { none } else { rgb("#f3f5f8") }

#let swatch(colour) = {
  let own = job.swatches.at(colour)
  let dark = rgb(own.ink)
  if low-ink {
    (band: white, on-band: dark, ink: dark, tint: white, edge: dark, sign: own.sign)
  } else {
    (band: rgb(own.band), on-band: rgb(own.on_band), ink: dark, tint: rgb(own.tint), edge: rgb(own.band), sign: own.sign)
  }
}

// A word that no line could hold may break anywhere.
#let breaking(letters, body) = {
  show regex("[!-~\u{a1}-\u{52f}]{" + str(letters) + ",}"): word => word.text.clusters().map(box).join()
  body
}

// On one line, as large as it may be up to that size. It needs a context.
#let on-one-line(body, width, size) = {
  let natural = measure(text(size: size, body)).width
  text(size: if natural > width { size * (width / natural) * 0.99 } else { size }, body)
}
