"""The rows of the Markdown table that the benchmarks print."""

from dataclasses import dataclass

from measure import Cost

HEADER = "| Benchmark | Figure | Target | Result |\n|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    what: str
    figure: str
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        result = "" if not self.target else "met" if self.is_met else "**missed**"
        return f"| {self.what} | {self.figure} | {self.target} | {result} |"


def duration(what: str, ms: float, under: float | None = None) -> Row:
    if under is None:
        return Row(what, f"{ms:,.1f} ms")
    return Row(what, f"{ms:,.1f} ms", f"under {under:,} ms", ms < under)


def command(what: str, cost: Cost, *, ms: float | None = None, mib: float | None = None) -> Row:
    limits = [(used, limit, unit) for used, limit, unit in [(cost.ms, ms, "ms"), (cost.mib, mib, "MiB")] if limit]
    return Row(
        what,
        f"{cost.ms:,.1f} ms (CPU {cost.cpu_ms:,.1f} ms), {cost.mib:,.0f} MiB",
        ", ".join(f"under {limit:,} {unit}" for _, limit, unit in limits),
        all(used < limit for used, limit, _ in limits),
    )


def speedup(what: str, ours_ms: float, theirs_ms: float, at_least: float) -> Row:
    if ours_ms <= 0:
        return Row(what, "lost in the noise; use more repeats", f"{at_least}× or more", is_met=False)
    return Row(what, f"{theirs_ms / ours_ms:,.1f}×", f"{at_least}× or more", theirs_ms / ours_ms >= at_least)
