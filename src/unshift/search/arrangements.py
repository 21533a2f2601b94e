"""The keys that are an alphabet in another order. The schedules for annealing found the most keys for the work."""

from __future__ import annotations

from array import array
from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import combinations, permutations, product
from math import lgamma, log, sqrt

from unshift.native.annealing import Annealer
from unshift.native.kernels import Tableau
from unshift.native.scorers import Relabelling
from unshift.native.sheets import Scorer
from unshift.native.spelling import inverted, keyed_alphabets
from unshift.search.layers import Steps
from unshift.search.parts import Limits, Part, swaps
from unshift.search.readers import Reader
from unshift.search.spaces import FULL_ORDER, KeySpace
from unshift.search.strategies import Annealing, BeamSearch, Stage, Strategy
from unshift.search.words import LONGEST_KEYWORD, Form

_HEADS = (7, 10)  # Most keywords have no more different letters than the first, and nearly all than the second.
_GOES_ON, _TURNED = 0.05, 0.25  # Of keyed alphabets: the rest follow the word's last letter; it starts further along.
_keyed = lru_cache(maxsize=64)(keyed_alphabets)


class Arrangement(Part):
    """The letter in each of `size` cells. Annealing makes about so many `moves`, at `heat` nats for 100 codes.

    A text of fewer than `fewest` codes is left to keywords, which are judged at first by `glance` codes.
    """

    keyed_heat, keyed_moves = 2.7, 20_000  # The same, among the alphabets that keywords make.
    keyed_near_moves = 0  # From the best key, where trying its neighbours would not be enough.

    def __init__(self, size: int, moves: int = 40_000, heat: float = 2.0, fewest: int = 60, glance: int = 48) -> None:
        self.glance = glance
        self.alike = 1  # How many keys decrypt as any one does.
        self.size = size
        self.moves = moves
        self.heat = heat
        self.fewest = fewest

    def strategies(self, space: KeySpace) -> list[Strategy]:
        cells, heat = bytes(range(self.size)), self.heat * sqrt(min(space.length, 400) / 100)
        annealer = Annealer(["swap"] * 5 + ["slide"], cells, cells)
        stages = [Stage(3, self.moves, heat, 0.6 * heat), Stage(FULL_ORDER, self.moves // 8, heat, 0.5 * heat)]
        near = [Stage(3, self.moves // 8, 0.6 * heat, 0.4 * heat)]
        shuffled = [Annealing(annealer, cells, 400, stages, near)] * (space.length >= self.fewest)
        return [*self._keyed_strategies(space, 1), *shuffled]

    def _keyed_strategies(self, space: KeySpace, count: int) -> list[Strategy]:
        """Among the alphabets that any few letters start, which serves keywords that no list has."""
        if 2 * space.length < self.fewest:
            return []
        places, read = bytes(range(count * self.size)), min(space.length, 300)
        heat, moves = self.keyed_heat * sqrt(read / 100), self.keyed_moves * count**2
        stages = [Stage(3, moves, 1.1 * heat, 0.9 * heat), Stage(FULL_ORDER, 1000 * count, heat, heat)]
        heads = {head: bytes(place for place in places if place % self.size < head) for head in _HEADS}
        annealers = (
            Annealer(["swap"] * 3 + ["slide"], firsts, places, split=self.size * (count > 1), head=head)
            for head, firsts in heads.items()
        )
        near = [Stage(3, self.keyed_near_moves, heat, 0.6 * heat)] * bool(self.keyed_near_moves)
        return [Annealing(annealer, places[: self.size] * count, read, stages, near) for annealer in annealers]

    def forms(self) -> list[Form]:
        return _forms(self.size, self.glance)

    def cost_of(self, key: bytes) -> float:
        """An alphabet is random, or is any few letters and then the others in order."""
        keyed = lgamma(len(key) + 1) - lgamma(len(key) + 1 - keyword_length(key)) + log(LONGEST_KEYWORD)
        return log(2) + min(lgamma(len(key) + 1) - log(self.alike), keyed)

    def neighbours(self, key: bytes) -> list[bytes]:
        return list(map(key.translate, swaps(self.size)))


class Squares(Arrangement):
    """So many squares of 25 letters, one after another. One that `turns` can be turned either way without effect."""

    SIDE = 5

    def __init__(self, count: int = 1, turns: bool = False, heat: float = 1.0, fewest: int = 60) -> None:
        super().__init__(self.SIDE**2, 200_000, heat, fewest)
        self.count = count
        self.turns = turns
        self.alike = self.size if turns else 1

    def strategies(self, space: KeySpace) -> list[Strategy]:
        places, read = bytes(range(self.count * self.size)), min(space.length, 400)
        reshuffles, second = _reshuffles(self.SIDE, self.count, self.turns), self.size * (self.count > 1)
        annealer = Annealer(["swap"] * 7 + ["reshuffle"], places, places, reshuffles, second)
        heat = self.heat * min(0.4 + 0.012 * read, 0.8 + 0.01 * read)
        rough, short = (Stage(3, moves, heat, heat) for moves in (self.moves, self.moves // 5))
        fine = Stage(FULL_ORDER, 5000 * self.count, heat, heat)
        start, near = places[: self.size] * self.count, [short, fine] if read == space.length else [fine]
        shuffled = [Annealing(annealer, start, read, [rough, fine], near)] * (read >= self.fewest or bool(space.crib))
        return [*self._keyed_strategies(space, self.count), *shuffled]

    def cost_of(self, key: bytes) -> float:
        return sum(Arrangement.cost_of(self, key[at : at + self.size]) for at in range(0, len(key), self.size))

    def neighbours(self, key: bytes) -> list[bytes]:
        starts = range(0, len(key), self.size)
        swapped = ((at, key[at : at + self.size].translate(swap)) for at in starts for swap in swaps(self.size))
        return [key[:at] + square + key[at + self.size :] for at, square in swapped]

    def tidied(self, key: bytes) -> bytes:
        """The turn that ends most like a keyword's square."""
        side = self.SIDE
        rows = [key[start : start + side] for start in range(0, len(key), side)]
        turns = (
            b"".join(row[across:] + row[:across] for row in rows[down:] + rows[:down])
            for down, across in product(range(side), repeat=2)
        )
        return min(turns, key=lambda turn: (keyword_length(turn), turn)) if self.turns else key


class Labels(Part):
    """A different plain letter for each cipher letter of a tableau with one row. `labels` are those of the text."""

    _READ = 300
    _SHORT = 60  # Without word breaks, the right key for so few letters is too lonely a peak for annealing.
    _LONGEST_BY_BEAM = 150  # So it can be for these, if they repeat their words.
    _EVIDENCE = (0, 2, 3, 4, 5, 6)  # The worth of a letter that ends a run of this many known ones.
    _A_SLIP = 4  # A letter out of order speaks as much against a keyword as so many more letters in it.

    def __init__(self, size: int, labels: bytes) -> None:
        self._size = size
        self._labels = labels
        self._used = bytes(sorted(set(labels)))
        self.cost = lgamma(size + 1) - lgamma(size - len(self._used) + 1)

    def strategies(self, space: KeySpace) -> list[Strategy]:
        fixed = self._fixed
        spare = (plain for plain in range(self._size) if plain not in fixed)
        start = bytes(self.limits[place][0] if place in self.limits else next(spare) for place in range(self._size))
        free = bytes(place for place in range(self._size) if place not in self.limits)
        annealer = Annealer(["swap"], bytes(place for place in free if place in self._used), free)
        heat = sqrt(min(space.length, self._READ) / 100)
        stages = [Stage(3, 15_000, 3.8 * heat, 2.0 * heat), Stage(FULL_ORDER, 6000, 3.2 * heat, 1.6 * heat)]
        strategies: list[Strategy] = [Annealing(annealer, start, self._READ, stages)]
        if space.length <= self._LONGEST_BY_BEAM:
            value_costs = self.value_costs(bytes(self._size), self._size)
            unit, first_depth = (700, 1) if space.length <= self._SHORT and not space.reader.spaced else (200, 3)
            beam = BeamSearch(space.tableau, value_costs, self._order, space.length, unit, distinct=True)
            beam.first_depth = first_depth
            strategies.append(beam)
        return strategies

    def forms(self) -> list[Form]:
        """Either side may be keyed."""
        choices = product(range(self._size), (False, True), (False, True))
        return [self._form(side, turn, goes_on) for turn, side, goes_on in choices if not (turn and goes_on)]

    def forms_like(self, key: bytes) -> list[Form]:
        """Those under which the letters that the text settles end in alphabetical order."""
        lengths = {}
        for is_plain_keyed, turn in product((False, True), range(self._size)):
            pairs = ((cipher, key[cipher]) if is_plain_keyed else (key[cipher], cipher) for cipher in self._used)
            rising: list[int] = []  # As long as the longest run of letters in order, from a cell to the end.
            cells = sorted((((cell + turn) % self._size, letter) for cell, letter in pairs), reverse=True)
            lengths[is_plain_keyed, turn] = self._size
            for count, (cell, letter) in enumerate(cells, 1):
                at = bisect(rising, -letter)
                rising[at : at + 1] = [-letter]
                length = cell + self._A_SLIP * (count - len(rising))
                lengths[is_plain_keyed, turn] = min(lengths[is_plain_keyed, turn], length)
        likely = sorted((form for form in lengths if lengths[form] < LONGEST_KEYWORD), key=lengths.__getitem__)
        return [self._form(*form, goes_on) for goes_on, most in ((False, 4), (True, 2)) for form in likely[:most]]

    def neighbours(self, key: bytes) -> list[bytes]:
        fixed, in_text = self._fixed, {key[place] for place in self._used}
        pairs = zip(combinations(range(self._size), 2), swaps(self._size), strict=True)
        return [key.translate(swap) for pair, swap in pairs if fixed.isdisjoint(pair) and not in_text.isdisjoint(pair)]

    def tidied(self, key: bytes) -> bytes:
        """Letters that the text lacks run on in order from the one before, as they do after a keyword."""
        image = {key[place]: place for place in (*self._used, *self.limits)}
        spare = sorted(set(range(self._size)).difference(image.values()))
        for plain in range(self._size):
            if plain not in image:
                image[plain] = next((place for place in spare if place > image.get(plain - 1, -1)), spare[0])
                spare.remove(image[plain])
        return bytes(sorted(image, key=image.__getitem__))

    def limited(self, limits: Limits) -> Part | None:
        other = super().limited(limits)
        return other if other and len(set(other.limits.values())) == len(other.limits) else None

    def move_scorer(self, space: KeySpace, order: int, length: int) -> Scorer:
        return Relabelling(space.tableau, space.reader.n_grams(order), length, swaps=True, choice=0)

    @property
    def _fixed(self) -> frozenset[int]:
        return frozenset(b"".join(self.limits.values()))

    def _form(self, is_plain_keyed: bool, turn: int, goes_on: bool) -> Form:
        size = self._size
        back = bytes((cell - turn) % size for cell in range(256))

        def spell(words: bytes) -> bytes:
            cells = inverted(_alphabets(size, goes_on, words), size).translate(back)
            return inverted(cells, size) if is_plain_keyed else cells

        share = (_TURNED / size if turn else 1 - _TURNED) * (_GOES_ON if goes_on else 1) / 2
        return Form(spell, size, -log(share))

    def _order(self) -> bytes:
        """The sooner the model has much to go on, the less likely a beam is to drop the right key."""

        def evidence(place: int) -> int:
            total = run = 0
            for label in self._labels:
                run = min(run + 1, len(self._EVIDENCE) - 1) if label == place or label in order else 0
                total += self._EVIDENCE[run]
            return total

        order = bytearray(sorted(self.limits))
        while waiting := [place for place in self._used if place not in order]:
            order.append(max(waiting, key=evidence))
        return bytes(order)


class Cells(Labels):
    """The same, where the labels are the cells of a square. Only its own letters can be keyed."""

    def forms(self) -> list[Form]:
        return _forms(self._size, 48)

    def forms_like(self, key: bytes) -> list[Form]:
        return self.forms()


def labelled(
    reader: Reader, labels: bytes, steps: Callable[[bytes], Steps], cost: float, part: type[Labels] = Cells
) -> KeySpace:
    """The space in which the key is the reader's letter in each cell, for a text that is these cells."""
    size = len(reader.letters)
    tableau = Tableau(bytes(range(size)), size, array("i", [0]) * len(labels), array("i", list(labels)), size)
    return KeySpace(reader, part(size, labels), tableau, steps, cost)


def keyword_length(alphabet: bytes) -> int:
    """How many letters come before those that are in alphabetical order."""
    return next((cell for cell in range(len(alphabet) - 1, 0, -1) if alphabet[cell - 1] > alphabet[cell]), 0)


def _forms(size: int, glance: int) -> list[Form]:
    ways = {False: 1 - _GOES_ON, True: _GOES_ON}
    return [Form(partial(_alphabets, size, way), size, -log(share), length=glance) for way, share in ways.items()]


def _alphabets(size: int, goes_on: bool, words: bytes) -> bytes:
    return _keyed(words, size, goes_on)


@cache
def _reshuffles(side: int, count: int, turns: bool) -> bytes:
    """For each square, every other order of its rows and of its columns, and the flip. These keep most pairs."""
    cells = list(product(range(side), repeat=2))
    orders = [order for order in list(permutations(range(side)))[1:] if not (turns and order[0])]
    rows = [[order[row] * side + column for row, column in cells] for order in orders]
    columns = [[row * side + order[column] for row, column in cells] for order in orders]
    flips = [[column * side + row for row, column in cells]] * (len(orders) // 10)
    places, size = bytes(range(count * len(cells))), len(cells)
    moves = product(range(0, len(places), size), rows + columns + flips)
    return b"".join(places[:at] + bytes(at + cell for cell in move) + places[at + size :] for at, move in moves)
