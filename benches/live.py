"""Commands that stay running: `odds --watch` and `play`."""

import os
import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import campaigns
from measure import Bench, Running, elapsed_ms, require
from table import Row, duration

IDLE_SECONDS = 3


def cpu_ms(running: Running) -> float:
    after_name = Path(f"/proc/{running.process.pid}/stat").read_text().rpartition(")")[2].split()
    return 1000 * (int(after_name[11]) + int(after_name[12])) / os.sysconf("SC_CLK_TCK")


def watch(bench: Bench) -> Iterator[Row]:
    folder = campaigns.fresh(bench)
    rule, draft = folder / "data/house/jump.ron", folder / "data/house/.draft"
    with bench.start("odds jump --watch --json", folder) as watching:
        hours, usual_seconds = 148, watching.answer()["fields"]["elapsed"]["mean"]

        def save_and_see(by_renaming: bool) -> None:
            nonlocal hours
            hours += 1
            (draft if by_renaming else rule).write_text(f'(hours: "{hours} + 6d6")')
            if by_renaming:
                draft.replace(rule)
            mean = watching.answer()["fields"]["elapsed"]["mean"]
            require(abs(mean - usual_seconds - 3600 * (hours - 148)) < 1, "the odds are not those of the saved rule")

        for how, by_renaming in [("in place", False), ("by renaming", True)]:
            times = []
            for _ in range(bench.repeats):
                time.sleep(0.2)
                times.append(elapsed_ms(partial(save_and_see, by_renaming)))
            yield duration(f"`odds jump --watch`, from a save {how} to new odds", statistics.median(times), under=50)

        time.sleep(0.5)
        before = cpu_ms(watching)
        time.sleep(IDLE_SECONDS)
        used = cpu_ms(watching) - before
        require(watching.process.poll() is None, "the watcher has stopped")
        yield Row(f"`odds jump --watch`, CPU in {IDLE_SECONDS} idle seconds", f"{used:.0f} ms", "none", used == 0)


def prompt(bench: Bench, folder: Path, where: str) -> Iterator[Row]:
    """From a line sent down a pipe to its answer in JSON."""
    with bench.start("play", folder) as play:
        for line in ["status", "pay amount=5 for=tea", "undo", "odds jump"]:
            yield duration(f"`{line}` at the `play` prompt, {where}", bench.median_ms(partial(play.ask, line)))


def play(bench: Bench) -> Iterator[Row]:
    yield from prompt(bench, campaigns.fresh(bench), "new campaign")
    yield from prompt(bench, campaigns.long_played(bench, 100_000), "100,000 entries")
