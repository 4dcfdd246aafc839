"""What winners, bots and stages do, and who beats whom, against matches that are watched move by move."""

import itertools
from statistics import mean

import pytest

import gamespec
from gamespec.playouts.batch import Plan
from tests.lab.specs import HABITS

BOTS = ("walker", "random", "runner")
GAMES = 150


class Watched:
    def __init__(self, game, plan, number):
        match, self.moves, self.ground = game.start(plan.match_seed(number)), [], [(0,) * game.players]
        self.bots = [plan.seats[plan.entrant(number, seat)] for seat in range(game.players)]
        bots = [gamespec.bot(name, plan.bot_seed(number, seat), game=game) for seat, name in enumerate(self.bots)]
        while not match.over:
            self.moves.append((seat := match.to_move, (move := bots[seat].choose(match)).name))
            match.play(move)
            self.ground.append(match.scores)
        self.winners, self.losers = match.winners, [seat for seat in range(game.players) if seat not in match.winners]
        self.thirds = list(itertools.pairwise(round(len(self.moves) * third / 3) for third in range(4)))

    def value(self, subject, seats, third=None):
        start, end = (0, len(self.moves)) if third is None else self.thirds[third]
        if subject == "measure:ground":
            return mean(self.ground[end][seat] for seat in seats)
        return mean(self.moves[start:end].count((seat, subject.removeprefix("move:"))) for seat in seats)

    def ahead(self, bot, rival):
        own, other = (
            (True, 0) if seat in self.winners else (False, self.ground[-1][seat])
            for seat in map(self.bots.index, (bot, rival))
        )
        return 0.5 if own == other else own > other


def watch(game, bots):
    figures = gamespec.simulate(game, games=GAMES, seats=bots, rotate=True, seed=3).figures
    games = [Watched(game, Plan(bots, 3, rotate=True), number) for number in range(GAMES)]
    return {name: figure.value for name, figure in figures.items()}, games


def test_each_split_and_duel_is_what_watching_the_matches_gives(load_text):
    found, games = watch(load_text(HABITS, players=3, options={"sudden": True}), BOTS)
    decided = [one for one in games if one.losers]
    assert 0 < len(decided) < GAMES
    expected = {"measure:won from afar": mean(any(one.ground[-1][at] > 6 for at in one.winners) for one in games)}
    for subject in ("move:walk", "move:run", "measure:ground"):
        expected[f"winners:{subject}"] = won = mean(one.value(subject, one.winners) for one in decided)
        expected[f"losers:{subject}"] = lost = mean(one.value(subject, one.losers) for one in decided)
        expected[f"edge:{subject}"] = won - lost
        for third, stage in enumerate(("early", "middle", "late")):
            expected[f"{stage}:{subject}"] = mean(one.value(subject, range(3), third) for one in games)
            expected[f"edge:{stage}:{subject}"] = mean(
                one.value(subject, one.winners, third) - one.value(subject, one.losers, third) for one in decided
            )
        for bot in BOTS:
            expected[f"bot:{bot}:{subject}"] = mean(one.value(subject, [one.bots.index(bot)]) for one in games)
    for bot, rival in itertools.permutations(BOTS, 2):
        expected[f"beats:{bot}:{rival}"] = mean(one.ahead(bot, rival) for one in games)
    expected["measure:ground[P2]"] = mean(one.ground[-1][1] for one in games)
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_where_all_win_together_the_won_games_are_set_against_the_lost(load_text):
    spec = HABITS.replace('room to spare."\n  end: turn wins', 'room to spare."\n  end: nobody wins')
    found, games = watch(load_text(f"{spec}teams everyone\n", players=2), ("random", "random"))
    won, lost = ([one.value("move:run", range(2)) for one in games if bool(one.winners) == wins] for wins in (1, 0))
    assert (found["win_rate"], found["ties"]) == (len(won) / GAMES, 0)
    assert (found["winners:move:run"], found["losers:move:run"]) == pytest.approx((mean(won), mean(lost)))
    assert found["edge:move:run"] == pytest.approx(mean(won) - mean(lost))
    assert found["losers:measure:runs"] == pytest.approx(2 * mean(lost))


def test_a_team_wins_whole_and_its_players_keep_their_old_shares(load_text):
    result = gamespec.simulate(load_text(f"{HABITS}teams [P1, P3]\n", players=3), games=GAMES)
    found, shown = {name: figure.value for name, figure in result.figures.items()}, str(result)
    assert found["team_share:P1+P3"] == found["side_share:P3"] == pytest.approx(2 * found["win_share:P1"])
    assert found["team_gap"] == pytest.approx(found["side_share:P1"] - found["side_share:P2"])
    assert found["ties"] == 0
    assert result.to_dict()["seats"][0]["win_share"] == found["win_share:P1"]
    assert "team P1+P3 wins" in shown
    assert "\nP1 wins" not in shown
