"""Run the benchmarks that are named, or all of them, and print Markdown tables.

A benchmark is a module of this folder with a function `run` that yields the lines of its table.
"""

import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from core.warm_up import warm_up

from .harness import find_chromium

_NAMES = [
    module.name for module in iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"
]
_MODULES = {name: import_module(f".{name}", __package__) for name in _NAMES}
BENCHMARKS = {name: module for name, module in _MODULES.items() if hasattr(module, "run")}

warm_up()  # so that no server compiles while it is timed
for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name!r}. Choose from: {', '.join(BENCHMARKS)}.")
    if {"chromium", "on_each_table"} & {*vars(BENCHMARKS[name])} and find_chromium() is None:
        print(f"Skipped {name}: no Chromium on the PATH.\n")
        continue
    for line in BENCHMARKS[name].run():
        print(line, flush=True)
    print()
