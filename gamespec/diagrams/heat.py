"""How often each arrow is taken."""

from collections.abc import Sequence

from attrs import evolve, frozen

from gamespec.diagrams.flow import Arrow, Box, Flow
from gamespec.errors import Error
from gamespec.game import Game

_PATIENCE = 10  # games in a row that do not end, before giving up


@frozen
class Heat:
    tally: Sequence[int]  # by site, over all the games
    games: int
    random_players: int = 0  # how many there were, if all played at random
    bot: str = ""  # the one in every seat, if it was another


def measure_heat(game: Game, games: int, seed: int, bot: str = "random") -> Heat:
    """Plays on the interpreter. Games that never end are left out, and a rule that fails is raised."""
    from gamespec.playouts.batch import Plan, Result  # these bring NumPy, which no other picture needs
    from gamespec.playouts.runner import make_runner

    runner, plan = make_runner(game, "interpreter", details=True), Plan((bot,) * game.players, seed)
    tally, finished = [0] * game.graph.sites, 0
    for number in range(games):
        batch = runner.play(plan, number, 1)
        if batch.results[0] == Result.ERROR and (error := runner.replay(plan, number).error):
            raise error
        if batch.results[0] == Result.FINISHED and batch.details:
            tally = [total + more for total, more in zip(tally, batch.details.tally[0].tolist(), strict=True)]
            finished += 1
        if not finished and number + 1 == min(games, _PATIENCE):
            who = "Random players" if bot == "random" else f"`{bot}` bots"
            raise Error(f"{who} do not finish {game.title} in {plan.move_limit:,} moves, so it has no heat.")
    return Heat(tally, finished, game.players) if bot == "random" else Heat(tally, finished, bot=bot)


def with_heat(flow: Flow, game: Game, heat: Heat, names_game: bool = False) -> Flow:
    """Where two games are in the picture, the caption has to name the one that was played."""
    counted = (arrow for arrow in flow.arrows if arrow.sites and arrow.mark != "removed")
    counts = {arrow.key: sum(int(heat.tally[site]) for site in arrow.sites) for arrow in counted}
    most, say = max([1, *counts.values()]), flow.phrases.say

    def heated(arrow: Arrow) -> Arrow:
        if arrow.key not in counts:
            return arrow
        count = counts[arrow.key]
        frequency = say("{number} per game", number=_figure(count / heat.games)) if count else say("never")
        return evolve(arrow, weight=count / most, frequency=frequency)

    def is_unreached(box: Box) -> bool:
        """A group may have run without passing any site."""
        is_counted = box.sites and box.kind != "effects"
        return box.mark == "removed" or bool(is_counted and not any(heat.tally[site] for site in box.sites))

    unreached = {box.key for box in flow.boxes if is_unreached(box)}
    unreached |= {box.key for box in flow.boxes if box.is_fork}
    unreached -= {arrow.head for arrow in flow.arrows if counts.get(arrow.key)}
    note = say("Arrows show how often they were taken in {games} games.", games=heat.games)
    if heat.random_players:
        blanks = {"games": heat.games, "players": heat.random_players}
        note = say("Arrows show how often they were taken in {games} games between {players} random players.", **blanks)
    elif heat.bot:
        note = say(
            "Arrows show how often they were taken in {games} games between {bot} bots.", games=heat.games, bot=heat.bot
        )
    if names_game:
        note = f"{game.title} · {note}"
    return evolve(
        flow,
        boxes=tuple(evolve(box, faint=bool(unreached & {box.key, box.state})) for box in flow.boxes),
        arrows=tuple(map(heated, flow.arrows)),
        captions=(*flow.captions, note),
    )


def _figure(rate: float) -> str:
    """To two digits, and never 0 for something that did happen."""
    return f"{rate:.0f}" if rate >= 10 else f"{rate:.2g}" if rate >= 0.001 else "< 0.001"
