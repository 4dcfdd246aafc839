"""`weigh`: what each choice is worth. `playouts/trials` says how one trial goes.

`study` plays the games in rounds, `allotment` decides before each what to try, and `tallies` adds up what came of
it. `worths` turns the sums into estimates and `verdicts` names those that stand out. The rest shows them.
"""
