"""Putting the parts together into one module of IR."""

from enum import Enum, auto

from gamespec.interpreter.program import Program
from gamespec.native.games import Games
from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Memory
from gamespec.native.records import Records
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.drivers import Playout, Rollout, Step
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.needs import needs_knowledge
from gamespec.native.rules.world import World
from gamespec.native.thinking.search import Search


class Purpose(Enum):
    BARE = auto()  # games between random bots
    DETAILED = auto()  # the same, with their details
    SEARCH = auto()  # single searches, and games between any of our bots


class Assembly:
    """The IR, and the places in memory where Python meets it. Only `Purpose.SEARCH` has `rows` and `search`."""

    def __init__(self, program: Program, purpose: Purpose) -> None:
        self.code = code = Code()
        self.memory = Memory(code)
        knowledge, details = purpose is Purpose.SEARCH or needs_knowledge(program.graph), purpose is not Purpose.BARE
        self.world = world = World(self.memory, program, knowledge, tally=details)
        formulas = Formulas(world)
        self.records = Records(world, formulas, details)
        self.games = Games(world, self.records)
        if purpose is Purpose.SEARCH:
            self.rows = ChoiceRows(self.memory, program.graph)
            Step(world, formulas, self.rows)
            Rollout(world, formulas)
            self.search = Search(world, formulas, self.rows)
            self.games.define_match_with_search(self.rows)
            self.games.define(lambda number: code.call("match", number))
        else:
            Playout(world, formulas, knowledge, details, self.games.choose_at_random)
            self.games.define(lambda _: code.call("playout"))
