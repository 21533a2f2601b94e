"""Gives every decoder damaged and repetitive input, under caps on time and memory. It needs Linux."""

import resource
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NoReturn

from benchmarks.bench import Bench, print_table
from benchmarks.puzzles import in_parallel
from unshift import Cipher, UnshiftError
from unshift.catalog import CATALOG, from_options
from unshift.utf8 import to_text

_MOST_SECONDS, _MOST_BYTES = 10, 1 << 30
_SMALL, _TIMES = 8 << 10, 8  # Bytes, and how many times as many the large input has.
_WORST_GROWTH, _MEASURABLE = 3 * _TIMES, 0.1
_PLAIN = ("Meet me at 10, by the old mill!", "flag{b4con_snack}", "Bacon snack", "é 😀\r\nx")
_STRAYS = [*map(str.encode, "09aZ=%\\'\"{[]*.-+/ \t\n\0é²٣\u200b😀"), b"\xff", b"\\u", b"\\x", b"&#", b"9" * 30]


def faults(job: tuple[str, int]) -> tuple[int, list[str]]:
    """How many inputs a code was given, and what went wrong."""
    name, count = job
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, limits[1]))
    signal.signal(signal.SIGPROF, _out_of_time)
    chance, row, found = Random(name), CATALOG[name], set()
    codes = [from_options(name, row.example_key, dialect=each) for each in row.kind.choices.get("dialect", [None])]
    samples = [(code, sample) for code in codes for sample in _samples(code)]
    for code, sample in chance.choices(samples, k=count):
        found.add(_tried(code, _damaged(sample, chance))[1])
    for code, sample in chance.choices(samples, k=count // 20):
        start, unit, end = _repetitive(sample, chance)
        size = min(_SMALL, getattr(code, "limit", _SMALL) // (_TIMES + 1))
        small, large = (_tried(code, start + unit * (times * size // len(unit)) + end) for times in (1, _TIMES))
        is_slow = large[0] > max(_WORST_GROWTH * small[0], _MEASURABLE)
        found |= {small[1], large[1], f"{code!r} slows down on {start!r} + {unit!r} * n + {end!r}" * is_slow}
    resource.setrlimit(resource.RLIMIT_AS, limits)
    return count + count // 20 * 2, sorted(filter(None, found))


def decoders(bench: Bench) -> None:
    names = [name for name, row in CATALOG.items() if row.is_wrapper]
    results = in_parallel(faults, [(name, bench.count(1000)) for name in names])
    found = [fault for _, each in results for fault in each]
    row = [len(names), sum(count for count, _ in results), len(found)]
    print_table("Damaged and repetitive input", ["Codes", "Inputs", "Faults"], [row])
    print(*found, sep="\n")


def _samples(code: Cipher) -> Iterator[bytes]:
    yield _PLAIN[0].encode()
    for plain in _PLAIN:
        with suppress(UnshiftError):
            yield from [code.encrypt(plain.encode())] * 3


def _damaged(sample: bytes, chance: Random) -> bytes:
    for _ in range(chance.randint(1, 4)):
        start, other = (chance.randint(0, len(sample)) for _ in range(2))
        inserted = chance.choice([b"", chance.choice(_STRAYS), chance.randbytes(1), sample[other : other + 9]])
        sample = sample[:start] + inserted + sample[start + chance.choice([0, 0, 1, 5, 1000]) :]
    return sample


def _repetitive(sample: bytes, chance: Random) -> tuple[bytes, bytes, bytes]:
    """A start, a piece to repeat, and an end."""
    at = chance.randrange(len(sample))
    unit = chance.choice([sample[at : at + chance.choice([1, 1, 2, 3, 8])], chance.choice(_STRAYS)])
    return sample[: chance.choice([0, at])], unit, chance.choice([b"", sample[at:], chance.choice(_STRAYS)])


def _tried(code: Cipher, data: bytes) -> tuple[float, str]:
    """The seconds that it took, and any fault."""
    started, fault = time.process_time(), ""
    signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
    try:
        list(code.worth_trying(to_text(data[:4096])))
        try:
            code.decrypt(data)
        except UnshiftError as error:
            fault = "a long refusal" * (len(str(error).splitlines()) > 1 or len(str(error)) > 300)
        else:
            code.remarks(data, decrypt=True)
    except Exception as error:
        fault = repr(error)[:80]
    signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - started, fault and f"{code!r} gives {fault} on {data[:60]!r}, {len(data)} bytes"


def _out_of_time(*_: object) -> NoReturn:
    raise TimeoutError
