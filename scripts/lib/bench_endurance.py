"""One unbroken campaign: do throughput and resources stay level?"""

import sqlite3
import statistics
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

from tool import BUILD

SAMPLES = 360


def family(pid: int) -> list[int]:
    children = [child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()]
    return [pid, *(member for child in children for member in family(int(child)))]


def resources(pid: int) -> dict[str, float]:
    used = dict.fromkeys(("memory, MB", "threads", "descriptors", "scratch, MB"), 0.0)
    scratch = set()
    for member in family(pid):
        process = Path(f"/proc/{member}")
        status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
        used["memory, MB"] += int(status.get("VmRSS", "0").split()[0]) / 1024
        used["threads"] += int(status["Threads"])
        used["descriptors"] += len(list((process / "fd").iterdir()))
        if (folder := (process / "cwd").readlink()).name == "resident":
            scratch.add(folder.parent)
    used["scratch, MB"] = sum(file.lstat().st_size for folder in scratch for file in folder.rglob("*")) / 2**20
    return used


def run(work: Path, seconds: int) -> None:
    campaign = work / "endurance"
    options = ["--time", str(seconds), "--seed", "1", "--set", "fuzzer.known_defects=off"]
    start, samples = time.time(), []
    with subprocess.Popen([str(BUILD / "tlafuzz"), "run", str(campaign), *options], stderr=subprocess.DEVNULL) as job:
        while job.poll() is None and time.time() < start + seconds:
            with suppress(OSError):  # processes and files come and go
                samples.append((time.time(), resources(job.pid)))
            time.sleep(seconds / SAMPLES)
    # Of an hour, minutes 5 to 15 and the last ten.
    windows = [(start + seconds * first / 60, start + seconds * (first + 10) / 60) for first in (5, 50)]
    print(f"{'':<22}{'early':>10}{'late':>10}")
    with closing(sqlite3.connect(campaign / "corpus.db")) as database:
        for checker in ("tlc", "apalache"):
            sql = f"SELECT count({checker}_result) FROM inputs WHERE time BETWEEN ? AND ?"
            early, late = (database.execute(sql, window).fetchone()[0] for window in windows)
            print(f"{checker + ' modules':<22}{early:>10}{late:>10}")
    for name in samples[0][1]:
        early, late = (
            statistics.median(used[name] for when, used in samples if low <= when <= high) for low, high in windows
        )
        print(f"{'median ' + name:<22}{early:>10.1f}{late:>10.1f}")
