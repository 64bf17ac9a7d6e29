"""Everyday commands, odds and forecasts, each timed as a whole command."""

import subprocess
import time
from collections.abc import Iterator

import campaigns
from measure import Bench, peak_mib, require
from table import Row, command

JUMP_ODDS_MS = {"cepheus": 40, "drive-wear": 100, "hyperspace": 100, "planing": 100, "sweeps": 100}


def commands(bench: Bench) -> Iterator[Row]:
    yield command("`status`", bench.cost("status", campaigns.fresh(bench)), ms=10)
    yield command("`run jump`, outside a campaign", bench.cost("run jump --seed 1"))
    for system, limit in JUMP_ODDS_MS.items():
        line = f"odds jump --rules {system}"
        require(bench.json(line)["method"] == "exact", f"`{line}` is not exact")
        yield command(f"`{line}`", bench.cost(line), ms=limit)
    require(bench.json("odds 1000d6")["method"] == "exact", "`odds 1000d6` is not exact")
    yield command("`odds 1000d6`", bench.cost("odds 1000d6"), ms=20, mib=100)

    folder, rows = campaigns.fresh(bench), "".join(f'"{2 * row}": "misjump",\n' for row in range(1, 5001))
    (folder / "data/house/jump.ron").write_text(f"(outcome: {{\n{rows}}})")
    yield command("`status`, with a house rule that overrides 5,000 rows", bench.cost("status", folder))


def slowest_odds(bench: Bench) -> Iterator[Row]:
    """Tries every procedure of every system that needs no inputs, with a map and without."""
    times = {}
    for system in JUMP_ODDS_MS:
        for procedure in bench.json(f"run --all --rules {system}")["procedures"]:
            for place in ["", " --map sample"]:
                line = f"odds {procedure['name']} --rules {system}{place}"
                began = time.perf_counter()
                if subprocess.run(bench.words(line), cwd=bench.work, capture_output=True, check=False).returncode == 0:
                    times[line] = time.perf_counter() - began
    costs = {line: bench.cost(line, slow=True) for line in sorted(times, key=times.__getitem__)[-12:]}
    for line in costs:
        require(bench.json(line).get("margin", 0) <= 0.02, f"`{line}` is not good to 2%")
    slowest, largest = max(costs, key=lambda line: costs[line].ms), max(costs, key=lambda line: costs[line].mib)
    yield command(f"The slowest odds of any procedure: `{slowest}`", costs[slowest], ms=1000, mib=100)
    yield command(f"Those that take most memory: `{largest}`", costs[largest], ms=1000, mib=100)


def forecast(bench: Bench) -> Iterator[Row]:
    usual = bench.cost("forecast --trials 1000 --seed 1", slow=True)
    yield command("`forecast`, 1,000 trading years", usual, ms=2000)
    growth = peak_mib(bench.words("forecast --trials 10000 --seed 1"), bench.work) / usual.mib
    yield Row("Its memory at ten times the trials", f"{growth:.2f}×", "flat: under 1.25×", growth < 1.25)
