"""Whole campaigns against each other."""

import csv
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from tool import AFL_TOLERANCE, BUILD, alone, doctor, tlafuzz, tlafuzz_json

ONLY_TLC = ("--checkers", "tlc", "--set", "fuzzer.shrink_seconds=3")
JACOCO = "0.8.13"


def jobs(work: Path, seconds: int) -> None:
    counts = [
        tlafuzz_json("run", work / f"jobs{n}", *ONLY_TLC, "--jobs", n, "--time", seconds, "--seed", 1)["inputs"]
        for n in (1, 2)
    ]
    one, two = counts
    print(f"modules in {seconds} s on {os.cpu_count()} cores: one job {one}, two jobs {two}; ratio {two / one:.2f}")


def stability(work: Path, seconds: int) -> None:
    tlafuzz_json(
        "run", work / "stability", *ONLY_TLC, "--set", "fuzzer.result_cache=off", "--time", seconds, "--seed", 1
    )
    for line in (work / "stability/out/tlc-0/fuzzer_stats").read_text().splitlines():
        if line.startswith(("stability", "corpus_count")):
            print("AFL++ without the result cache:", " ".join(line.split()))


def edges(work: Path, seconds: int) -> None:
    modes = {
        "blind random inputs": ("--engine", "random"),
        "plain afl-fuzz": ("--set", "fuzzer.mutator=off"),
        "coverage with our mutator": (),
    }
    print(f"edges of TLC {doctor()['tlc']['version']} after {seconds} s, for seeds 1, 2 and 3")
    for index, (name, options) in enumerate(modes.items()):
        found = [
            tlafuzz_json("run", work / f"edges{index}-{seed}", *ONLY_TLC, *options, "--time", seconds, "--seed", seed)[
                "tlc"
            ]["edges"]
            for seed in (1, 2, 3)
        ]
        print(f"  {name:<28}{found}  mean {sum(found) / len(found):.0f}")


def bare(work: Path, seconds: int) -> None:
    """Plain afl-fuzz from the shipped seeds, against `tlafuzz run`. Only the first sees Apalache."""
    only_tlc = alone("tlc", doctor()["tlc"]["jar"], work)
    summaries = []
    for name, env in (("both", {}), ("alone", only_tlc)):
        tlafuzz_json("init", work / name)
        command = [
            "afl-fuzz",
            "-V",
            seconds,
            "-s",
            1,
            "-i",
            BUILD / "seeds",
            "-o",
            work / name / "out",
            BUILD / "tla_target",
        ]
        subprocess.run(list(map(str, command)), env=os.environ | AFL_TOLERANCE | env, capture_output=True, check=True)
        summaries.append(tlafuzz_json("report", work / name))
    both, plain = summaries
    guided = tlafuzz_json("run", work / "guided", "--jobs", 1, "--time", seconds, "--seed", 1, env=only_tlc)
    few, many = plain["tlc"]["edges"], guided["tlc"]["edges"]
    print(f"edges of TLC in {seconds} s: afl-fuzz {few}, tlafuzz run {many}; ratio {few / many:.2f}")
    few, many = both["inputs"], plain["inputs"]
    print(f"modules under afl-fuzz: with every checker {few}, with TLC alone {many}; ratio {few / many:.2f}")


def report(work: Path, seconds: int) -> None:
    """A short campaign's rows, copied until there are a million."""
    campaign = work / "report"
    rows = tlafuzz_json("run", campaign, *ONLY_TLC, "--engine", "random", "--time", seconds, "--seed", 1)["inputs"]
    copies = 1_000_000 // rows + 1
    with closing(sqlite3.connect(campaign / "corpus.db")) as database, database:
        columns = ", ".join(row[1] for row in database.execute("PRAGMA table_info(inputs)") if row[1] != "id")
        for _ in range(copies - 1):
            database.execute(f"INSERT INTO inputs ({columns}) SELECT {columns} FROM inputs WHERE id <= ?", (rows,))
        database.execute("UPDATE totals SET count = count * ?", (copies,))
    start = time.monotonic()
    reported = tlafuzz_json("report", campaign)["inputs"]
    print(f"a report on {reported} inputs took {time.monotonic() - start:.2f} s")


def maven_jar(work: Path, artifact: str) -> Path:
    folder = work / artifact.split(":")[1]
    subprocess.run(
        ["mvn", "-q", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={folder}"], cwd=work, check=True
    )
    return next(folder.glob("*.jar"))


def branches(work: Path, corpus: Path) -> None:
    agent = maven_jar(work, f"org.jacoco:org.jacoco.agent:{JACOCO}:jar:runtime")
    reporter = maven_jar(work, f"org.jacoco:org.jacoco.cli:{JACOCO}:jar:nodeps")
    data, table = work / "jacoco.exec", work / "jacoco.csv"
    option = f"-javaagent:{agent}=destfile={data},includes=tlc2.*"
    # A JVM that is killed for a timeout takes its counts with it, so none lives long.
    settings = ("--set", "fuzzer.coverage=off", "--set", "tlc.recycle_after=50")
    replay = tlafuzz("check", corpus, *ONLY_TLC, *settings, env={"TLAFUZZ_JVM_OPTION": option})
    if replay.returncode not in (0, 1):
        raise RuntimeError(replay.stderr)
    tlc = doctor()["tlc"]
    subprocess.run(
        [tlc["java"], "-jar", reporter, "report", data, "--classfiles", tlc["jar"], "--csv", table, "--quiet"],
        check=True,
    )
    with table.open() as lines:
        rows = list(csv.DictReader(lines))
    for package in ("tlc2.value.impl", "tlc2.module", "tlc2.tool.impl"):
        classes = sorted((row for row in rows if row["PACKAGE"] == package), key=lambda row: -int(row["BRANCH_MISSED"]))
        covered, missed = (sum(int(row[column]) for row in classes) for column in ("BRANCH_COVERED", "BRANCH_MISSED"))
        largest = ", ".join(f"{row['CLASS']} {row['BRANCH_MISSED']}" for row in classes[:6])
        total = covered + missed
        print(f"{package}: {covered} of {total} branches ({covered / total:.0%}); most missed in {largest}")
