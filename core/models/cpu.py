"""How many threads a model should use."""


def cores() -> int:
    """Physical cores within this process's limits: matrix products gain nothing from more."""
    from joblib import cpu_count

    return int(cpu_count(only_physical_cores=True))
