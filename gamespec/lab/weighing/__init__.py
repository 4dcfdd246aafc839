"""`weigh`: what each choice is worth. `playouts/trials` says how one trial goes.

`study` plays the games in rounds, `allotment` decides before each what to try, and `tallies` adds up what came of
it. `worths` turns the sums into estimates and `verdicts` names those that stand out. `summary` puts them in
words, as an `answer` and `tables`, for the terminal and the `report`.
"""
