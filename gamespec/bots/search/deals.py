"""The imagined worlds of one search, by number. Every choice is tried in the same ones, so that luck cancels out."""

from gamespec.bots.search.reading import Reader
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import Reals, RealVariable
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.imagine import Dealer
from gamespec.native.rules.world import World

_MOST = 4_096  # that are kept; further numbers go round again
_ROOM = 24_000_000  # bytes
_TASTED = 32  # worlds, to see how likely the others' moves can be
_MOST_REJECTED = 24  # for one deal
_NEGLIGIBLE = 0.02  # beside the likeliest world
FEW_WHIMS = 0.04
_SORTS_OF_PLAYER = ((FEW_WHIMS, 0.8), (0.4, 0.15), (1.0, 0.05))  # how often they move at random, and how usual that is


class Deals:
    """Defines `deal(number)`, which lays that one out. The numbers must first come up in order."""

    def __init__(self, world: World, dealer: Dealer, reader: Reader) -> None:
        self._world, self._code, self._dealer, self._reader, memory = world, world.code, dealer, reader, world.memory
        self._most = max(1, min(_MOST, _ROOM // world.size)) if dealer.has_secrets else 1
        self._first, self._images = memory.reserve(world.size), memory.reserve(self._most * world.size)
        self._stand_ins = memory.array(self._most * dealer.stand_ins.size, 0, dealer.stand_ins.high)
        self._made, self._current, self._likeliest = memory.cell(), memory.cell(), Reals(memory, 1)
        self._seeds = Chance(memory.array(2))
        with self._code.function("propose"):
            memory.move(0, self._first, world.size)
            self._code.call("imagine", self._seeds.pick(2**31))
        with self._code.function("deal", 1) as (number,):
            self._current.value = at = number % self._most
            with self._code.when(at >= self._made.value):
                self._make(at)
            memory.move(0, at * world.size + self._images, world.size)

    def begin(self, seed: Int) -> None:
        """The first of the dealer's worlds must be loaded."""
        code, world = self._code, self._world
        world.memory.move(self._first, 0, world.size)
        self._seeds.seed(derive(seed, 0))
        code.call("warm_up", derive(seed, 1))
        with code.when(self._reader.has_moments.value):
            self._judge_the_others()

    def stand_in(self, piece: Int) -> Int:
        """What lies, in the present deal, where that piece lies in the first world."""
        return self._stand_ins[self._current.value * self._dealer.stand_ins.size + piece]

    def _judge_the_others(self) -> None:
        """Takes them for the sort of players that explains their moves best."""
        code, whims = self._code, self._reader.whims
        best, best_whims, total, likeliest = (RealVariable(code) for _ in range(4))
        for share, belief in _SORTS_OF_PLAYER:
            whims[0], total.value, likeliest.value = code.int(1).real() * share, code.int(0).real(), code.int(0).real()
            for _ in code.count(_TASTED if share < 1 else 1):
                code.call("propose")
                found = Real.from_bits(code.call("likelihood", (likeliest.value * _NEGLIGIBLE).bits()))
                total.value += found * (belief / (_TASTED if share < 1 else 1))
                with code.when(found > likeliest.value):
                    likeliest.value = found
            with code.when(total.value > best.value):
                best.value, best_whims.value, self._likeliest[0] = total.value, whims[0], likeliest.value
        whims[0] = best_whims.value

    def _make(self, at: Int) -> None:
        """A world is kept as often as the others would have moved in it as they did."""
        code, world, stand_ins = self._code, self._world, self._dealer.stand_ins
        self._made.value = at + 1
        with code.block() as kept:
            for _ in code.count(_MOST_REJECTED):
                code.call("propose")
                world.memory.move(at * world.size + self._images, 0, world.size)
                self._stand_ins.copy(at * stand_ins.size, stand_ins, 0, stand_ins.size)
                code.jump_if((self._reader.has_moments.value == 0) | (self._reader.whims[0] > 0.99), kept)
                floor = self._likeliest[0] * (self._seeds.pick(2**20).real() / float(2**20))
                code.jump_if(Real.from_bits(code.call("likelihood", floor.bits())) > floor, kept)
