"""Finding what a choice is worth, by playing a game again with that one thing changed.

Each game is first played as `simulate` would play it. Now and then an offer in it is drawn for a *trial*: the game is
played again up to there, and goes on with the same cards and dice.

- If the player took what was offered, it is now withheld, and they choose among the rest. If they did not, they
  must now take it. Either way there is one game with it and one without, and the trial's *edge* is the difference.
- A piece that was dealt changes places with another from its pile, just before the deal.

A player who is ahead is as far ahead in both games, so that drops out. `interpreted.py` defines the results, and
`compiled/` gives the same ones quickly.
"""
