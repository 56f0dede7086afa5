"""Run the benchmarks that are named, or all of them, and print Markdown tables."""

import sys

from . import growth, reading, start_up, stepping
from .harness import find_chromium

IN_PYTHON = {"growth": growth.run, "reading": reading.run}
IN_BROWSER = {"stepping": stepping.run, "start": start_up.run}
BENCHMARKS = IN_PYTHON | IN_BROWSER

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name!r}. Choose from: {', '.join(BENCHMARKS)}.")
    if name in IN_BROWSER and find_chromium() is None:
        print(f"Skipped {name}: no Chromium on the PATH.\n")
        continue
    for line in BENCHMARKS[name]():
        print(line, flush=True)
    print()
