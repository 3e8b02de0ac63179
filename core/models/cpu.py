"""How many threads a model should use."""

from joblib import cpu_count


def cores() -> int:
    """Physical cores within this process's limits: matrix products gain nothing from more."""
    return int(cpu_count(only_physical_cores=True))
