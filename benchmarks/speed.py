"""Times `mootmap parse` beside the paper's method, on the same GGUF file and cores.

The paper's method reads the whole thread, then writes the gold graph's text a token at a time. It
runs with its model already loaded and no sampling cost; ours is timed from launch.
"""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import llama_cpp
import psutil
from reporting import Row, finish, parser

import mootmap
from mootmap.core.discussion import Discussion
from mootmap.core.engines.parsing import Task, Tree, run
from mootmap.core.formats import paper
from mootmap.core.jobs import Job
from mootmap.core.models.cpu import cores
from mootmap.core.thread import Thread
from mootmap.training import corpora


def papers_method(discussions: list[Discussion], flash_attention: bool) -> list[float]:
    threads = {"n_threads": cores(), "n_threads_batch": cores()}
    model = llama_cpp.Llama(
        str(mootmap.model_path()),
        n_ctx=8192,
        n_gpu_layers=-1,
        flash_attn=flash_attention,
        verbose=False,
        **threads,
    )
    seconds = []
    for discussion in discussions:
        thread = discussion.thread
        prompt = [
            f"Main topic: {thread.topic}",
            *(f"Comment {c.id}: {c.text}" for c in thread.comments),
        ]
        answer = paper.graph_lines(discussion.shown, thread.numbers)
        started = time.perf_counter()
        model.reset()
        model.eval(model.tokenize("\n\n".join(prompt).encode()))
        for token in model.tokenize("\n\n".join(answer).encode()):
            model.eval([token])
        seconds.append(time.perf_counter() - started)
    model.close()
    return seconds


def command(discussions: list[Discussion]) -> tuple[float, float]:
    """Seconds, and the most gigabytes that the command and its child held together."""
    with tempfile.TemporaryDirectory() as folder:
        mootmap.write(
            [replace(d, graph=None) for d in discussions], source := Path(folder, "in.jsonl")
        )
        arguments = [
            Path(sys.executable).with_name("mootmap"),
            "parse",
            source,
            "-o",
            Path(folder, "out.jsonl"),
        ]
        started, peak = time.perf_counter(), 0
        with psutil.Popen(arguments, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                try:
                    peak = max(
                        peak, sum(p.memory_info().rss for p in (process, *process.children()))
                    )
                    process.wait(0.5)
                except psutil.Error:
                    continue
        assert Path(folder, "out.jsonl").exists(), "mootmap parse failed"
        return time.perf_counter() - started, peak / 1e9


def first_tree(discussion: Discussion) -> float:
    started = time.perf_counter()
    next(e for e in Job(run, [Task(discussion.thread)], mootmap.Options()) if isinstance(e, Tree))
    return time.perf_counter() - started


def long_threads(data: Path) -> list[Discussion]:
    """1,000 newspaper comments, and every tenth of them, so that both have the same mix."""
    pool = cycle(c for fold in corpora.sensei_folds(data) for d in fold for c in d.thread.comments)
    comments = tuple(replace(c, id=str(i)) for i, c in enumerate(islice(pool, 1000)))
    return [
        Discussion(Thread("long", "The government is right.", part))
        for part in (comments[::10], comments)
    ]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--quick", action="store_true", help="skip the 1,000-comment thread")
    args = options.parse_args()
    rows = []
    for name, discussions in (
        ("SENSEI val", mootmap.read(args.data / "sensei-asg" / "sensei_end_to_end_val.csv")),
        ("Debatabase val, first 3", corpora.debatabase(args.data, "val")[:3]),
    ):
        # The baseline gets whichever attention suits this machine on its smallest thread.
        smallest = min(discussions, key=lambda d: len(d.thread.comments))
        flash = min((False, True), key=lambda on: papers_method([smallest], on))
        baseline, (ours, _) = papers_method(discussions, flash), command(discussions)
        rows.append(
            Row(
                f"Speed-up, {name}",
                sum(baseline) / ours,
                3,
                detail=f"{sum(baseline):.1f} s against {ours:.1f} s",
            )
        )
        alone, _ = command(discussions[:1])
        rows.append(
            Row(
                "  its first thread alone",
                baseline[0] / alone,
                detail=f"{baseline[0]:.1f} s against {alone:.1f} s",
            )
        )
        tree = first_tree(discussions[0])
        rows.append(
            Row("  first tree, share of baseline", tree / baseline[0], 0.1, True, f"{tree:.2f} s")
        )
    if not args.quick:
        (hundred, _), (thousand, gigabytes) = (command([d]) for d in long_threads(args.data))
        rows.append(
            Row(
                "1,000 comments over 100",
                thousand / hundred,
                12,
                True,
                f"{thousand:.0f} s against {hundred:.0f} s",
            )
        )
        rows.append(Row("Gigabytes at 1,000 comments", gigabytes, 2, True))
    finish(rows)


if __name__ == "__main__":
    main()
