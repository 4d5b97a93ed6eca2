"""Ten planted bugs at once: are they told apart, shrunk, and shown by their stock commands?"""

import json
import shutil
import statistics
import time
from pathlib import Path

from planting import Bug, plant
from tool import doctor, run_stock_command, tlafuzz_json

# Each with the operator that its finding should name.
TEN_BUGS = {
    "multiply": Bug("tlc2/module/Naturals", "Times", "lmul", "ladd"),
    "gt": Bug("tlc2/module/Integers", "GT", "if_icmple", "if_icmplt"),
    "div": Bug("tlc2/module/Integers", "Divide", "idiv", "imul"),
    "power": Bug("tlc2/module/Integers", "Expt", "lmul", "ladd"),
    "Tail": Bug("tlc2/module/Sequences", "Tail", "iconst_1", "iconst_0", 2),
    "concat": Bug("tlc2/module/Sequences", "Concat", "ifne", "ifeq", 2),
    "SelectSeq": Bug("tlc2/module/Sequences", "SelectSeq", "ifeq", "ifne", 1),
    "SubSeq": Bug("tlc2/module/Sequences", "SubSeq", "if_icmple", "if_icmplt"),
    "cap": Bug("tlc2/value/impl/SetEnumValue", "cap", "ifeq", "ifne"),
    "subseteq": Bug("tlc2/value/impl/EnumerableValue", "isSubsetEq", "ifne", "ifeq"),
}


def shows_bug(finding: Path, copy: Path, planted: Path) -> bool:
    """The command ends as recorded on the planted jar, and otherwise on the sound one."""
    shutil.copytree(finding, copy)
    recorded = json.loads((copy / "finding.json").read_text())["exitStatus"]
    sound = Path(doctor()["tlc"]["jar"])
    return bool(run_stock_command(copy, planted).returncode == recorded != run_stock_command(copy, sound).returncode)


def run(work: Path, seconds: int) -> None:
    jar = plant(Path(doctor()["tlc"]["jar"]), TEN_BUGS.values(), work / "planted.jar")
    env = {"TLA2TOOLS_JAR": str(jar), "APALACHE_JAR": ""}
    campaign = work / "campaign"
    summary = tlafuzz_json("run", campaign, "--checkers", "tlc", "--time", seconds, "--seed", 1, env=env)
    version = doctor()["tlc"]["version"]
    print(f"TLC {version} with ten bugs: {summary['inputs']} modules, {len(summary['findings'])} findings")
    lines: dict[str, int] = {}
    for finding in summary["findings"]:
        folder = campaign / "findings" / finding["id"]
        start = time.monotonic()
        shrunk = tlafuzz_json("shrink", folder / "input", "-o", work / "shrunk", "--checkers", "tlc", env=env)
        took, length = time.monotonic() - start, len((shrunk["module"] or "").splitlines())
        stock = "stock command " + ("shows it" if shows_bug(folder, work / finding["id"], jar) else "FAILS")
        print(f"  {finding['signature']:<44} {finding['hits']:>5} hits; {length} lines in {took:.0f} s; {stock}")
        lines.setdefault(finding["signature"].split(":")[-1].split("(")[0], length)
    found = [lines[name] for name in TEN_BUGS if name in lines]
    median = statistics.median(found or [0])
    print(f"bugs with a finding: {len(found)} of {len(TEN_BUGS)}; median shrunk module: {median} lines")
