"""Everyday commands, odds and forecasts, each timed as a whole command."""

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


def forecast(bench: Bench) -> Iterator[Row]:
    usual = bench.cost("forecast --trials 1000 --seed 1", slow=True)
    yield command("`forecast`, 1,000 trading years", usual, ms=2000)
    growth = peak_mib(bench.words("forecast --trials 10000 --seed 1"), bench.work) / usual.mib
    yield Row("Its memory at ten times the trials", f"{growth:.2f}×", "flat: under 1.25×", growth < 1.25)
