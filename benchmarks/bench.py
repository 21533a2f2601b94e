"""What every section of the benchmark needs."""

import json
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import cpu_count
from pathlib import Path

from benchmarks.texts import Texts


@dataclass(frozen=True)
class Bench:
    texts: Texts
    environments: Path
    pictures: Path | None
    scale: float

    def count(self, usual: int) -> int:
        return max(round(usual * self.scale), 6)

    def program(self, environment: str, name: str = "python") -> str:
        return str(self.environments / environment / "bin" / name)

    def peer(self, name: str, cipher: str) -> list[str]:
        """The command that has a peer crack a JSON list of texts."""
        return [self.program(name), str(Path(__file__).with_name("peer.py")), name, cipher]

    def ask_peer(self, name: str, cipher: str, texts: Sequence[str]) -> list[str]:
        def ask(part: Sequence[str]) -> list[str]:
            done = subprocess.run(
                self.peer(name, cipher), input=json.dumps(part).encode(), stdout=subprocess.PIPE, check=True
            )
            return json.loads(done.stdout)

        size = len(texts) // (cpu_count() or 1) + 1
        with ThreadPoolExecutor() as pool:
            parts = pool.map(ask, [texts[start : start + size] for start in range(0, len(texts), size)])
        return [answer for part in parts for answer in part]


def share(values: Iterable[float], digits: int = 1) -> str:
    values = list(values)
    return f"{100 * sum(values) / len(values):.{digits}f}%" if values else "-"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
