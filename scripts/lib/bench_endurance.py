"""One unbroken campaign: do speed and resources stay level?

What a campaign checks changes as it goes. So speed is taken on a fixed set of modules, which AFL++
hands to each job again and again, as if another instance had found them.
"""

import shutil
import sqlite3
import statistics
import subprocess
import time
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tool import BUILD, tlafuzz_json

SAMPLES, ROUNDS, FIXED_MODULES = 360, 12, 60
Window = tuple[float, float]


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


def rows(campaign: Path, sql: str, window: Window | tuple[()] = ()) -> list[Any]:
    with closing(sqlite3.connect(campaign / "corpus.db")) as database:
        return database.execute(sql, window).fetchall()


def fixed_set(folder: Path) -> tuple[list[Path], set[str]]:
    """Random inputs, and the names that their modules have in a database."""
    tlafuzz_json("init", folder)
    shutil.rmtree(folder / "seeds")
    tlafuzz_json("generate", folder / "seeds", "--count", FIXED_MODULES, "--seed", 1)
    tlafuzz_json("run", folder, "--checkers", "tlc", "--time", 15, "--set", "fuzzer.walk=off")
    first = rows(folder, f"SELECT module FROM inputs ORDER BY id LIMIT {FIXED_MODULES}")
    return sorted((folder / "seeds").iterdir()), {name for (name,) in first}


def offer(campaign: Path, inputs: list[Path], round_number: int) -> None:
    queue = campaign / "out/fixed/queue"
    queue.mkdir(parents=True, exist_ok=True)
    (queue.parent / "is_main_node").touch()  # a secondary instance reads no other kind
    for number, path in enumerate(inputs, round_number * len(inputs)):
        shutil.copy(path, queue / f"id:{number:06}")


def milliseconds(campaign: Path, checker: str, window: Window) -> dict[str, float]:
    """Each module's median, over the calls that gave a verdict."""
    times = defaultdict(list)
    sql = f"SELECT module, {checker}_ms FROM inputs WHERE time BETWEEN ? AND ?"
    for module, spent in rows(campaign, f"{sql} AND {checker}_result IN ('holds', 'violated')", window):
        times[module].append(spent)
    return {module: statistics.median(spent) for module, spent in times.items()}


def print_speed(campaign: Path, checker: str, fixed: set[str], windows: list[Window]) -> None:
    sql = f"SELECT count({checker}_ms) FROM inputs WHERE time BETWEEN ? AND ?"
    print(f"{checker + ' modules':<22}" + "".join(f"{rows(campaign, sql, window)[0][0]:>10}" for window in windows))
    times = [milliseconds(campaign, checker, window) for window in windows]
    if shared := fixed.intersection(*times):
        sums = [sum(spent[module] for module in shared) for spent in times]
        print(
            f"{f'  ms for {len(shared)} fixed':<22}{''.join(f'{total:>10.0f}' for total in sums)}"
            f"   last speed {sums[0] / sums[-1]:.0%} of the first"
        )


def run(work: Path, seconds: int) -> None:
    campaign = work / "endurance"
    inputs, fixed = fixed_set(work / "fixed")
    command = [str(BUILD / "tlafuzz"), "run", str(campaign), "--time", str(seconds), "--seed", "1", "--jobs", "2"]
    start, samples, offered = time.time(), [], 0
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as job:
        while job.poll() is None and time.time() < start + seconds:
            with suppress(OSError):  # processes and files come and go
                samples.append((time.time(), resources(job.pid)))
            if time.time() > start + seconds * (offered + 0.3) / ROUNDS:
                offer(campaign, inputs, offered)
                offered += 1
            time.sleep(seconds / SAMPLES)
    windows = [(start + seconds * quarter / 4, start + seconds * (quarter + 1) / 4) for quarter in range(4)]
    print(f"{'quarter':<22}" + "".join(f"{quarter:>10}" for quarter in range(1, 5)))
    for checker in ("tlc", "apalache"):
        print_speed(campaign, checker, fixed, windows)
    for name in samples[0][1]:
        medians = (
            statistics.median(used[name] for when, used in samples if low <= when <= high) for low, high in windows
        )
        print(f"{'median ' + name:<22}" + "".join(f"{median:>10.1f}" for median in medians))
