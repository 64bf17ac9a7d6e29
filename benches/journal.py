"""Long campaigns, and Ledger (ledger-cli.org) on the same books."""

import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import campaigns
from measure import Bench, cost_of, execute, require
from table import Row, command, speedup


def turns(bench: Bench, entries: int) -> Iterator[Row]:
    folder = campaigns.long_played(bench, entries)
    size, jump = f"{entries:,} entries", f"run {campaigns.JUMP}"
    yield command(f"`status`, {size}", bench.cost("status", folder), ms=20, mib=30)

    # Each jump is taken back before the next, so that all start from the same place with full tanks.
    bench.run(jump, folder)
    jumping = cost_of(bench.words(jump), folder, bench.repeats, prepare=lambda: bench.run("undo", folder))
    bench.run("undo", folder)
    yield command(f"`run jump`, {size}", jumping, ms=20, mib=30)
    undoing = cost_of(bench.words("undo"), folder, bench.repeats, prepare=lambda: bench.run(jump, folder))
    yield command(f"`undo`, {size}", undoing, ms=20, mib=30)


def balances(bench: Bench, entries: int) -> Iterator[Row]:
    """jumptape keeps its balances as it goes; Ledger reads and adds up the whole exported journal."""
    folder, size = campaigns.long_played(bench, entries), f"{entries:,} entries"
    ours = bench.cost("ledger", folder)
    yield command(f"`ledger`: every balance and the last 20 lines, {size}", ours)
    with tempfile.TemporaryDirectory() as scratch:
        books = Path(scratch, "books.journal")
        books.write_text(bench.run("export --format hledger", folder))
        report = ["ledger", "--args-only", "--file", str(books), "balance"]
        cash = execute([*report, "^assets:cash$", "--format", "%(quantity(scrub(display_total)))"], folder)
        require(Decimal(cash) == Decimal(bench.json("status", folder)["cash"]), f"Ledger makes the cash {cash}")
        theirs = cost_of(report, folder, bench.few_repeats)
    yield command(f"Ledger's `balance` on the export, {size}", theirs)
    yield speedup(f"The balance report against Ledger's, {size}", ours.ms, theirs.ms, at_least=10)


def held_back(bench: Bench, entries: int) -> Iterator[Row]:
    folder = campaigns.long_played(bench, entries, after_a_secret=True)
    require(len(bench.json("log --players", folder)["entries"]) == 1, "the players are not held back")
    yield command(f"`log --players`, {entries:,} entries behind a secret", bench.cost("log --players", folder), ms=20)


def journal(bench: Bench) -> Iterator[Row]:
    for entries in [10_000, 100_000]:
        yield from turns(bench, entries)
    yield from held_back(bench, 20_000)
    yield from balances(bench, 100_000)


def export(bench: Bench) -> Iterator[Row]:
    formats = [f"export --format {name}" for name in ["csv", "hledger", "markdown", "jsonl"]]
    for entries in [10_000, 100_000]:
        folder = campaigns.long_played(bench, entries)
        for line in [*formats, "ledger --all"]:
            yield command(f"`{line}`, {entries:,} entries", bench.cost(line, folder, slow=True))
