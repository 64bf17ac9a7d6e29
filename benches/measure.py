"""Runs programs and times them. A program that fails stops the benchmark."""

import json
import resource
import shlex
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 300


class Failure(Exception):
    """A benchmark did not do the work that it was to time."""


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


@dataclass(frozen=True)
class Cost:
    """Medians of the time on the clock and on all cores, and the peak resident memory of one run."""

    ms: float
    cpu_ms: float
    mib: float


def execute(words: Sequence[str], folder: Path, *, keep_output: bool = True) -> str:
    output = subprocess.PIPE if keep_output else subprocess.DEVNULL
    done = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, text=True)
    require(done.returncode == 0, f"`{shlex.join(words)}` failed:\n{done.stderr}")
    return done.stdout or ""


def elapsed_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def peak_mib(words: Sequence[str], folder: Path) -> float:
    # Linux starts a child's peak at its parent's size, so the parent must be smaller than Python.
    with tempfile.NamedTemporaryFile("r") as report:
        execute(["time", "--format=%M", f"--output={report.name}", *words], folder, keep_output=False)
        return int(report.read()) / 1024


def cost_of(words: Sequence[str], folder: Path, repeats: int, prepare: Callable[[], object] = lambda: None) -> Cost:
    """Times a whole command. The run that measures memory comes first, and warms the file cache."""
    prepare()
    mib = peak_mib(words, folder)
    clock, cpu = [], []
    for _ in range(repeats):
        prepare()
        before = children_cpu_ms()
        clock.append(elapsed_ms(lambda: execute(words, folder, keep_output=False)))
        cpu.append(children_cpu_ms() - before)
    return Cost(statistics.median(clock), statistics.median(cpu), mib)


@dataclass(frozen=True)
class Running:
    """A command that does not end by itself, and answers in lines of JSON."""

    process: subprocess.Popen[str]

    def answer(self) -> Any:
        assert self.process.stdout
        line = self.process.stdout.readline()
        require(line.startswith("{"), f"expected an answer, and got: {line or 'nothing'}")
        return json.loads(line)

    def ask(self, line: str) -> Any:
        print(line, "--json", file=self.process.stdin, flush=True)
        return self.answer()


@dataclass(frozen=True)
class Bench:
    """The program under test, and the folder for what is generated."""

    binary: Path
    work: Path
    repeats: int

    @property
    def few_repeats(self) -> int:
        """For commands that take a second or so."""
        return min(self.repeats, 3)

    def words(self, line: str) -> list[str]:
        return [str(self.binary), *shlex.split(line)]

    def run(self, line: str, folder: Path | None = None) -> str:
        return execute(self.words(line), folder or self.work)

    def json(self, line: str, folder: Path | None = None) -> Any:
        return json.loads(self.run(f"{line} --json", folder))

    def cost(self, line: str, folder: Path | None = None, *, slow: bool = False) -> Cost:
        return cost_of(self.words(line), folder or self.work, self.few_repeats if slow else self.repeats)

    def median_ms(self, work: Callable[[], object]) -> float:
        work()
        return statistics.median(elapsed_ms(work) for _ in range(self.repeats))

    @contextmanager
    def start(self, line: str, folder: Path) -> Iterator[Running]:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            self.words(line), cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
        ) as process:
            watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
            watchdog.start()
            try:
                yield Running(process)
            finally:
                watchdog.cancel()
                process.kill()
