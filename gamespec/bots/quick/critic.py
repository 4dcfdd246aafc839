"""What the chooser can expect from here: a share of the win, and points still to come.

The critic adds the referee's secrets to what the chooser sees, since who holds what says much about how a match will
go. That gives nothing away. It never chooses a move: it judges practice matches, and the worlds that a search imagines.
"""

from attrs import evolve

from gamespec.bots.aims import Aims
from gamespec.bots.quick.early_scoring import EarlyScoring
from gamespec.bots.quick.network import Network
from gamespec.bots.quick.tape import Tape
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import WIDTH, Floats, Reals, Sum, logistic
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.lists import stretch
from gamespec.native.rules.world import World
from gamespec_compiler.analysis.aims import scoring_state
from gamespec_compiler.analysis.inventory import faces_of, printed
from gamespec_compiler.graph.rules import Zone
from gamespec_compiler.graph.types import NUMBER, Sort

_COPIES = 8  # of one face that are told apart
_MOST_FACES = 400
_MOST_CELLS = 16  # of a secret variable that is looked at


class Critic:
    """Defines `judge()`, for the decision that the network has just observed. Its rows follow the network's."""

    def __init__(self, world: World, formulas: Formulas, network: Network, aims: Aims, remembered: int) -> None:
        self._world, self._code, self._network, self._aims, memory = world, world.code, network, aims, world.memory
        self.tape = tape = Tape(world, first_row=-(-network.size // WIDTH))
        self.win_row, self.lead_row = tape.new_rows(1), tape.new_rows(1)
        self.outlook = Floats(memory, rows=remembered)
        self._found = Reals(memory, 3)
        state = scoring_state(world.graph)
        self._early_scoring = None if state is None else EarlyScoring(world, formulas, state, network.features.work)
        with self._code.function("judge"):
            aims.note()
            self._found[0] = lead = aims.lead(world.chooser.value)
            start = tape.end.value
            with tape.counted():
                self._write(lead)
            self._rate(start)
        self.size = tape.rows * WIDTH
        self.inputs = slice((self.lead_row + 1) * WIDTH, self.size)  # the weights of its features

    @property
    def lead(self) -> Real:
        """As it stands."""
        return self._found[0]

    @property
    def win(self) -> Real:
        return self._found[1]

    @property
    def to_come(self) -> Real:
        """What the lead will grow by, in units of a usual lead."""
        return self._found[2]

    def _rate(self, start: Int) -> None:
        network, total = self._network, Sum(self._code)
        total.add(network.seen.row(0))
        for feature in self.tape.features_at(start):
            total.add(network.weights.row(feature))
        outlook = total.value.where_positive(total.value).starting_with_one()
        self.outlook.set_row(network.outlook_row.value, outlook)
        self._found[1] = logistic((outlook * network.weights.row(self.win_row)).total())
        self._found[2] = (outlook * network.weights.row(self.lead_row)).total()

    def _write(self, lead: Real) -> None:
        world, graph, table = self._world, self._world.graph, self._network.table
        self.tape.always()
        if graph.score or graph.payoff:
            self.tape.value(lead.whole(), NUMBER)
        if self._early_scoring:
            self.tape.value(self._early_scoring.lead(self._aims), evolve(NUMBER, optional=True))
        for at, variable in enumerate(graph.variables):
            is_plain = not (variable.is_internal or variable.type.many or variable.type.sort is Sort.PIECE)
            if variable.visibility != "open" and is_plain and variable.size <= _MOST_CELLS:
                for place in self._code.count(variable.size):
                    value = world.cells[at][table.offset_of(variable, place)]
                    self.tape.value(value, variable.type, place, variable.size)
        for kind in range(len(graph.kinds)):
            own = {at: zone for at, zone in enumerate(graph.zones) if zone.kind == kind and zone.per == (graph.player,)}
            if any(zone.visibility != "open" for zone in own.values()):
                self._holdings(kind, own)

    def _holdings(self, kind: int, zones: dict[int, Zone]) -> None:
        """What each player holds. Where they have a face-down pile, as in a deck-builder, all their zones are one."""
        world, graph, code, table = self._world, self._world.graph, self._code, self._network.table
        is_one_stock = any(zone.visibility == "hidden" for zone in zones.values())
        counted = [at for at, zone in zones.items() if is_one_stock or zone.visibility != "open"]
        rolled = [field for field, held in enumerate(graph.kinds[kind].fields) if held.changes][:1]
        count = min(_MOST_FACES, len({printed(graph.kinds[kind], face) for face in faces_of(graph, kind)}))
        if rolled and count == 1:
            count = self.tape.codes(code.int(0), table.field_type(kind, rolled[0]))[0][1]
        else:
            rolled = []
        copies, traits = world.memory.array(count, 0, _COPIES), self._network.features.traits.get(kind)
        for further in code.count(graph.players):
            copies.clear(count)
            owner = (world.chooser.value + further) % graph.players
            for pile in (world.pile(at, owner) for at in counted):
                for piece in stretch(world.pieces, pile.start, world.height(pile)):
                    if rolled:
                        value, held = world.field(piece, kind, rolled[0]), table.field_type(kind, rolled[0])
                        (face, _), *_ = self.tape.codes(value, held)
                    else:
                        face = world.likeness(piece, kind) % count
                    copies[face] = ((earlier := copies[face]) + 1).at_most(_COPIES - 1)
                    self.tape.one_of((further * count + face) * _COPIES + earlier, graph.players * count * _COPIES)
                    if traits:
                        index, codes = traits.code(piece, table.knowledge.fields_known(piece, owner))
                        self.tape.one_of(further * codes + index, graph.players * codes)
