"""The balance lab: many matches between bots, turned into figures with intervals.

`quantities` reads whole numbers off each game, `running` plays the games and adds those up exactly, `figures`
turns the sums into estimates, and `output` shows them. `api` ties these together.
"""
