// The rulebook, and then the sheets.

#import "style.typ": ink, job
#import "rulebook.typ": rulebook
#import "sheets.typ": sheet

#set document(title: job.title, date: none)
#set text(lang: job.lang, fill: ink)

#if job.book != none {
  rulebook(job.book)
  // A front must not land on the back of the rulebook's last page.
  if job.two-sided and job.sheets != () {
    set page(width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm)
    pagebreak(to: "odd", weak: true)
  }
}
#for (at, sizes) in job.ready.enumerate() {
  for (number, (width, height)) in sizes.enumerate(start: 1) {
    page(width: width * 1mm, height: height * 1mm, margin: 0pt, image("ready-" + str(at) + ".pdf", page: number, width: 100%))
  }
}
#for own in job.sheets { sheet(own) }
