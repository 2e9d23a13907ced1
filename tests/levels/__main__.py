"""Measures the levels against their targets: `python -m tests.levels [PART...]`.

Each module here is a part. Its `measure()` yields a `Figure` for each of its targets.
"""

import argparse
import importlib
import pkgutil
import sys

import tests.levels


def main():
    found = pkgutil.iter_modules(tests.levels.__path__)
    parts = [each.name for each in found if not each.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m tests.levels", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part {min(unknown)}; the parts are {', '.join(parts)}")
    misses = 0
    for part in chosen:
        print(part)
        for figure in importlib.import_module(f"tests.levels.{part}").measure():
            print(f"  {figure}", flush=True)
            misses += not figure.is_met
    return f"missed: {misses}" if misses else 0


if __name__ == "__main__":
    sys.exit(main())
