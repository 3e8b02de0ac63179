"""Runs a generator function in a child process, so that a crash or a cancel costs no work.

Pickles travel only down the pipes between this process and its own child.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from types import ModuleType
from typing import Any, Generic, TypeVar

from mootmap.core.errors import ModelError, MootmapError

Event = TypeVar("Event")

inbox: SimpleQueue[Any] = SimpleQueue()
"""In the child: what the parent passed to `Job.send`."""


class Job(Generic[Event]):
    """Iterate for what the function yields. `send` and `cancel` may come from any thread."""

    def __init__(self, function: Callable[..., Iterator[Event]], *arguments: object) -> None:
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put((function, arguments))
        self._process: subprocess.Popen[bytes] | None = None
        self.cancelled = False

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def cancel(self) -> None:
        self.cancelled = True
        if self._process:
            self._process.kill()

    def __iter__(self) -> Iterator[Event]:
        # -P keeps the working folder, which may hold anyone's files, off the import path.
        script = ["-P", "-c", f"from {__name__} import serve; serve()"]
        command = [sys.executable, *(["--job"] if getattr(sys, "frozen", False) else script)]
        pipe = subprocess.PIPE
        with (
            tempfile.TemporaryFile() as log,
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log) as process,
        ):
            assert process.stdout
            self._process = process
            feeder = threading.Thread(target=self._feed, args=(process,), daemon=True)
            feeder.start()
            try:
                while not self.cancelled and (event := pickle.load(process.stdout)) is not None:
                    if isinstance(event, MootmapError):
                        raise event
                    yield event
            except (EOFError, pickle.UnpicklingError):
                if not self.cancelled:
                    status = process.wait()
                    log.seek(0)
                    raise _death(status, log.read().decode(errors="replace")) from None
            finally:
                process.kill()
                self._outbox.put(None)
                feeder.join()

    def _feed(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        with suppress(OSError), process.stdin:  # The reading side reports a dead child.
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, process.stdin)
                process.stdin.flush()


def _death(status: int, log: str) -> ModelError:
    cause = log.strip().rsplit("\n", 1)[-1][:200] if status == 1 else f"exit status {status}"
    return ModelError(
        f"The model process stopped ({cause}). Try again; if memory ran out, close other "
        "programs or choose a smaller model."
    )


def training_module(name: str) -> ModuleType:
    """Only for a child process or a command of its own, since it loads torch."""
    try:
        return import_module(f"mootmap.training.{name}")
    except ImportError as error:
        raise MootmapError(
            f"{error}; install Mootmap’s `train` extra: pip install '.[train]'"
        ) from error


def serve() -> None:
    """The child's main function."""
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the events.
    function, arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_listen, daemon=True).start()
    last = None
    try:
        for event in function(*arguments):
            pickle.dump(event, events)
            events.flush()
    except MootmapError as error:
        last = error
    except Exception as error:
        print(f"{type(error).__name__}: {error}".replace("\n", " "), file=sys.stderr, flush=True)
        os._exit(1)
    pickle.dump(last, events)
    events.flush()
    os._exit(0)


def _listen() -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # The parent is gone.
