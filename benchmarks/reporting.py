"""What the benchmarks share: their arguments, and a table that ends in a verdict."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    measure: str
    value: float
    target: float | None = None
    at_most: bool = False
    detail: str = ""

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        return self.value > self.target if self.at_most else self.value < self.target


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--data", type=Path, required=True, help="the corpus folder")
    return result


def finish(rows: list[Row]) -> None:
    width = max(len(row.measure) for row in rows)
    for row in rows:
        target = "" if row.target is None else f"{'≤' if row.at_most else '≥'} {row.target:g}"
        verdict = "MISSED" if row.missed else "met" if target else ""
        print(f"{row.measure:<{width}} {row.value:8.3f}  {target:<8}{verdict:<7}{row.detail}")
    missed = sum(row.missed for row in rows)
    print(f"{sum(row.target is not None for row in rows) - missed} targets met, {missed} missed")
    sys.exit(1 if missed else 0)
