"""Times a built jumptape against its targets, and prints a Markdown table.

Needs Linux and GNU time. `journal` also needs Ledger, `maps` needs networkx, and `browser` needs Chromium and `npm ci`.
The status is 1 if a target is missed, and 2 if a benchmark fails. For the library, run `cargo bench`.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import journal
import lab
import live
import maps
import web
from measure import Bench, Failure
from table import HEADER, Row

GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "commands": lab.commands,
    "slowest": lab.slowest_odds,
    "forecast": lab.forecast,
    "watch": live.watch,
    "play": live.play,
    "journal": journal.journal,
    "export": journal.export,
    "maps": maps.maps,
    "views": web.views,
    "browser": web.browser,
}


def arguments() -> argparse.Namespace:
    built = Path(__file__).resolve().parents[1] / "target/release/jumptape"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    parser.add_argument("--binary", type=Path, default=built, help="default: target/release/jumptape")
    parser.add_argument("--repeats", type=int, default=15, help="runs behind each median; at most 3 for slow commands")
    parser.add_argument("--work", type=Path, help="keep the generated campaigns here, and use them again")
    given = parser.parse_args()
    if unknown := set(given.groups) - set(GROUPS):
        parser.error(f"no group {', '.join(sorted(unknown))}; choose from {', '.join(GROUPS)}")
    if not given.binary.is_file():
        parser.error(f"{given.binary} is not there; run `cargo build --release`")
    if given.repeats < 1:
        parser.error("--repeats must be 1 or more")
    return given


def main() -> int:
    given, status = arguments(), 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.binary.resolve(), (given.work or Path(scratch)).resolve(), given.repeats)
        bench.work.mkdir(parents=True, exist_ok=True)
        print(HEADER)
        for name in given.groups or GROUPS:
            try:
                for row in GROUPS[name](bench):
                    print(row, flush=True)
                    status = max(status, int(not row.is_met))
            except (Failure, OSError, ImportError) as failure:
                print(f"error: {name}: {failure}", file=sys.stderr)
                status = 2
    return status


if __name__ == "__main__":
    sys.exit(main())
