"""How models use the processor's cores."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """Physical cores within this process's limits: matrix products gain nothing from more."""
    from joblib import cpu_count

    return int(cpu_count(only_physical_cores=True))


def on_every_core(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """In order. A small model is faster with a text on each core than with all cores on one."""
    with ThreadPoolExecutor(cores()) as pool:
        yield from pool.map(function, items)
