"""Drawing the rule flow. `tracing` makes a `Flow` from a game, `heat`, `changes` and `focus` alter it, and
`formats` hands it to the writer of each format."""
