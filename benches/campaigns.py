"""Generates campaigns. The large ones are kept in the work folder, and used again if they are there."""

import json
import shlex
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sectors
from measure import Bench, require

HOME, NEIGHBOUR, FAR_CORNER = "W000x000", "W000x001", "W031x039"
JUMP = f"jump to={NEIGHBOUR} --seed 1"
OPENING_CASH = 10_000_000


def fresh(bench: Bench) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="fresh-", dir=bench.work))
    bench.run("new .", folder)
    return folder


def charted(bench: Bench, name: str, worlds: dict[tuple[int, int], list[sectors.World]], at: str) -> Path:
    """A new campaign on a map of these sectors."""
    folder = bench.work / name
    if not folder.exists():
        with tempfile.TemporaryDirectory() as drafts:
            files = [sectors.write(Path(drafts), x, y, listed) for (x, y), listed in worlds.items()]
            maps = shlex.join(f"--map={file}" for file in files)
            bench.run(f"new {name} {maps} --at {at} --cash {OPENING_CASH}")
    return folder


def long_played(bench: Bench, entries: int, *, after_a_secret: bool = False) -> Path:
    """A campaign with a world in every hex of one sector, and a journal of payments and earnings on one day.

    To play them all would take minutes, so one is played, and the campaign is restored from altered copies of it.
    """
    folder = bench.work / (f"entries-{entries}-after-a-secret" if after_a_secret else f"entries-{entries}")
    if not folder.exists():
        model = charted(bench, "model", {(0, 0): sectors.sector(0, 0, sectors.COLUMNS * sectors.ROWS)}, HOME)
        if len(bench.json("log", model)["entries"]) == 1:
            bench.run("run pay amount=1 for=tea", model)
        header, opening, payment = map(json.loads, bench.run("export --format jsonl", model).splitlines())
        first = payment | {"entry": payment["entry"] | {"secrecy": "everything"}} if after_a_secret else payment
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as export:
            export.writelines(json.dumps(line) + "\n" for line in [header | {"entries": entries}, opening, first])
            export.writelines(json.dumps(line) + "\n" for line in copies(payment["entry"], range(3, entries + 1)))
            export.flush()
            bench.run(f"restore {shlex.quote(export.name)} {folder.name}")
        require(bench.json("ledger --last 1", folder)["lines"][0]["entry"] == entries, "entries are missing")
    return folder


def copies(model: dict[str, Any], numbers: range) -> Iterator[dict[str, Any]]:
    cash = "assets:cash"
    kinds = ["income:freight", "expenses:fuel", "income:passengers", "expenses:berthing", "expenses:supplies"]
    balances = Counter({cash: OPENING_CASH - 1})

    def change(account: str, amount: int) -> list[object]:
        before = {"cash": str(balances[account])} if account in balances else None
        balances[account] += amount
        return ["balances", account, before, {"cash": str(balances[account])}]

    for number in numbers:
        account, amount, memo = kinds[number % len(kinds)], 1 + number * 37 % 900, f"invoice {number}"
        is_income = account.startswith("income")
        verb, sign, source, target = ("earn", "+", account, cash) if is_income else ("pay", "−", cash, account)
        if is_income:
            amount *= 2
        patch = [change(source, -amount), change(target, amount)]
        shown = f"Cr{amount:,}"
        transfer = {"from": source, "to": target, "unit": "cash", "amount": str(amount), "memo": memo}
        assignments = [{"name": "amount", "value": str(amount)}, {"name": "for", "value": memo}]
        report = {
            "summary": [sign + shown],
            "cash": f"Cr{balances[cash]:,}",
            "postings": [model["report"]["postings"][0] | transfer],
        }
        entry = model | {
            "id": number,
            "action": {"run": {"procedure": verb, "assignments": assignments}},
            "lines": [{"label": memo, "event": {"transfer": {"transfer": transfer, "shown": shown}}}],
            "report": model["report"] | report,
        }
        yield {"entry": entry, "patch": patch}
