"""The graphs that `route` searches, built for networkx, and its A* on them."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sectors import Hex, World, distance

RANGE = 2
SHIP = f"ship.jump={RANGE} ship.tank=44"
# As in jumptape's search, the fewest jumps win, then the fewest parsecs, and then the fewest amber zones.
JUMP_COST, PARSEC_COST = 1 << 28, 1 << 12

LegTest = Callable[[World, World, int], bool]


def any_leg(_one: World, _other: World, _parsecs: int) -> bool:
    return True


def leg_with_fuel(one: World, other: World, parsecs: int) -> bool:
    """The tanks hold two parsecs' worth, so a dry world is of use only one parsec from fuel on each side."""
    return one.has_fuel + other.has_fuel >= parsecs


def least_cost(one: Hex, other: Hex) -> int:
    parsecs = distance(one, other)
    return -(-parsecs // RANGE) * JUMP_COST + parsecs * PARSEC_COST


def legs(worlds: list[World], is_possible: LegTest) -> Iterator[tuple[Hex, Hex, int]]:
    """Like `route`, it keeps out of red zones."""
    stops = {world.hex: world for world in worlds if world.zone != "R"}
    nearby = [(across, down) for across in range(RANGE + 1) for down in range(-RANGE, RANGE + 1)]
    steps = [
        [
            (across, down, parsecs)
            for across, down in nearby
            if (across, down) > (0, 0) and (parsecs := distance((parity, 0), (parity + across, down))) <= RANGE
        ]
        for parity in range(2)
    ]
    for (column, row), world in stops.items():
        for across, down, parsecs in steps[column % 2]:
            if (other := stops.get((column + across, row + down))) and is_possible(world, other, parsecs):
                yield world.hex, other.hex, JUMP_COST + parsecs * PARSEC_COST + bool(world.zone) + bool(other.zone)


@dataclass(frozen=True)
class Found:
    jumps: int
    parsecs: int
    ms: float


class Rival:
    def __init__(self, worlds: list[World], is_possible: LegTest) -> None:
        import networkx  # type: ignore[import-untyped, unused-ignore]

        began = time.perf_counter()
        self.graph, self.astar = networkx.Graph(), networkx.astar_path
        self.graph.add_weighted_edges_from(legs(worlds, is_possible))
        self.building_ms = 1000 * (time.perf_counter() - began)

    def search(self, start: World, end: World) -> Found:
        began = time.perf_counter()
        path = self.astar(self.graph, start.hex, end.hex, heuristic=least_cost)
        ms = 1000 * (time.perf_counter() - began)
        return Found(len(path) - 1, sum(map(distance, path, path[1:])), ms)
