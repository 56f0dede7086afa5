"""Compare our reading of ARFF files with Weka's own, cell by cell, and save Weka's for the tests.

Needs Debian's `weka` and a JDK. Run `PYTHONPATH=.:tests python tests/files/weka/compare.py`.
"""

import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from arff_cases import CASES, differences, mutated

from core import read_table

HERE = Path(__file__).parent
WEKA, EXAMPLES = "/usr/share/java/weka.jar", Path("/usr/share/doc/weka/examples")
N_MUTATED = 4_000


def read_with_weka(files):
    java = ["java", "-Duser.timezone=UTC", "-Duser.language=en", "-cp", WEKA]
    with tempfile.TemporaryDirectory() as folder:
        for number, raw in enumerate(files):
            Path(folder, str(number)).write_bytes(raw)
        command = [*java, HERE.resolve() / "ReadWithWeka.java", *map(str, range(len(files)))]
        printed = subprocess.check_output(command, cwd=folder)
    return [json.loads(line) for line in printed.splitlines()]


def outcome(raw, weka):
    """How the two readings compare, and any detail."""
    try:
        if "error" in weka:
            read_table(raw, weights="round")
            return "only Weka refuses", weka["error"]
        found = differences(raw, weka)
    except ValueError as error:
        return ("both refuse", "") if "error" in weka else ("only we refuse", str(error))
    return ("different", "; ".join(found)) if found else ("same", "")


def report(title, files):
    readings, outcomes = read_with_weka(files), defaultdict(list)
    for raw, weka in zip(files, readings, strict=True):
        kind, detail = outcome(raw, weka)
        outcomes[kind].append(detail and f"{detail}  {raw[-300:]!r}")
    n_cells = sum(len(it["cells"]) for weka in readings for it in weka.get("attributes", []))
    print(f"{title}: {len(files):,} files, {n_cells:,} cells")
    for kind, details in sorted(outcomes.items()):
        print(f"  {kind}: {len(details):,}")
        for detail in sorted(filter(None, details)):
            print(f"    {detail}")
    return readings


if __name__ == "__main__":
    report("Weka's examples", [path.read_bytes() for path in sorted(EXAMPLES.glob("*.arff"))])
    readings = report("Our cases", [text.encode() for text in CASES.values()])
    lines = [
        json.dumps({"case": name, "text": text, **weka})
        for (name, text), weka in zip(CASES.items(), readings, strict=True)
    ]
    (HERE / "readings.jsonl").write_text("\n".join([*lines, ""]))
    random = np.random.default_rng(0)
    report("Mutated cases", [mutated(random).encode() for _ in range(N_MUTATED)])
