"""Lists the threads of an invented Reddit dump, beside the time to decompress and decode it."""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from invented import WORDS
from reporting import Row, finish

from mootmap.core.formats.sources import zstd

WINDOW_LOG = 27
"""What `zstd --long` uses: 128 MB, all of which the reader must hold."""
DECODE = f"""
import gzip, json, sys
from {zstd.__package__.rpartition(".")[0]} import zstd
with (zstd if sys.argv[1].endswith(".zst") else gzip).open(sys.argv[1]) as lines:
    for line in lines:
        json.loads(line)
"""
LIST = (
    "import sys; from mootmap.app.cli import main; main(['convert', '--list-threads', sys.argv[1]])"
)


def write_dump(path: Path, comments: int) -> int:
    """Interleaved threads, a few long and most short. Returns how many there are."""
    chance, threads = random.Random(0), set()
    bodies = [" ".join(chance.choices(WORDS, k=chance.randint(5, 70))) for _ in range(50_000)]
    options = {zstd.CompressionParameter.window_log: WINDOW_LOG}
    is_zstd = path.suffix == ".zst"
    with zstd.open(path, "w", options=options) if is_zstd else gzip.open(path, "w", 1) as file:
        for number in range(comments):
            threads.add(thread := f"{int(comments / 5 * chance.random() ** 3):06x}")
            record = {
                "id": f"c{number:x}",
                "link_id": f"t3_{thread}",
                "parent_id": f"t3_{thread}",
                "author": f"user{chance.randrange(100_000)}",
                "body": chance.choice(bodies),
                "created_utc": 1_500_000_000 + number,
                "score": chance.randrange(50),
                "subreddit": "bins",
                "permalink": f"/r/bins/comments/{thread}/should_bins_go_weekly/c{number:x}/",
            }
            file.write(json.dumps(record).encode() + b"\n")
    return len(threads)


def measured(script: str, dump: Path, output: Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    with output.open("w") as file:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-c", script, dump], stdout=file)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="not used: the dump is invented")
    parser.add_argument("--comments", type=int, default=1_000_000)
    comments, rows = parser.parse_args().comments, []
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".zst", ".gz"):
            dump, output = Path(folder, f"dump{suffix}"), Path(folder, "threads.tsv")
            threads = write_dump(dump, comments)
            baseline, _ = measured(DECODE, dump, output)
            seconds, megabytes = measured(LIST, dump, output)
            sizes = [int(line.split("\t")[1]) for line in output.read_text().splitlines()]
            assert (len(sizes), sum(sizes)) == (threads, comments)
            times = f"{seconds:.1f} s against {baseline:.1f} s"
            held = f"{comments:,} comments in {threads:,} threads"
            rows += [
                Row(f"{suffix}: time over decoding's", seconds / baseline, 3, True, times),
                Row(f"{suffix}: peak memory, MB", megabytes, 300, True, held),
            ]
    finish(rows)


if __name__ == "__main__":
    main()
