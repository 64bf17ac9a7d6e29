"""A map of 250,000 worlds, and networkx's A* on the same graph."""

import statistics
import time
from collections.abc import Iterator
from functools import partial

import campaigns
import sectors
from measure import Bench, elapsed_ms, require
from sectors import Hex, World, distance
from table import Row, command, duration, speedup

SECTORS_A_SIDE, WORLDS_A_SECTOR = 20, 625
PARSECS, RANGE = 250, 2
SHIP = f"ship.jump={RANGE} ship.tank=44"
# As in jumptape's search, the fewest jumps win, and then the fewest parsecs.
JUMP_COST = 1 << 20


def ends(worlds: list[World]) -> tuple[World, World]:
    """Two good ports on a slant, where the most routes are nearly as good as the best."""
    ports = [world for world in worlds if world.profile.startswith("A") and not world.zone]
    start = min(ports, key=lambda world: distance(world.hex, (200, 250)))
    far_enough = (world for world in ports if distance(start.hex, world.hex) == PARSECS)
    return start, min(far_enough, key=lambda world: distance(world.hex, (367, 416)))


def least_cost(one: Hex, other: Hex) -> int:
    parsecs = distance(one, other)
    return -(-parsecs // RANGE) * JUMP_COST + parsecs


def legs(hexes: set[Hex]) -> Iterator[tuple[Hex, Hex, int]]:
    steps = [(across, down) for across in range(RANGE + 1) for down in range(-RANGE, RANGE + 1)]
    costs = [
        [
            (across, down, JUMP_COST + parsecs)
            for across, down in steps
            if (across, down) > (0, 0) and (parsecs := distance((parity, 0), (parity + across, down))) <= RANGE
        ]
        for parity in range(2)
    ]
    for column, row in sorted(hexes):
        for across, down, cost in costs[column % 2]:
            if (other := (column + across, row + down)) in hexes:
                yield (column, row), other, cost


def networkx_route(worlds: list[World], start: Hex, end: Hex, repeats: int) -> tuple[int, float, float]:
    """The jumps, and the milliseconds to build the graph and to search it. Like `route`, it keeps out of red zones."""
    import networkx  # type: ignore[import-untyped, unused-ignore]

    began = time.perf_counter()
    graph = networkx.Graph()
    graph.add_weighted_edges_from(legs({world.hex for world in worlds if world.zone != "R"}))
    building = 1000 * (time.perf_counter() - began)
    search = partial(networkx.astar_path, graph, start, end, heuristic=least_cost)
    return len(search()) - 1, building, statistics.median(elapsed_ms(search) for _ in range(repeats))


def maps(bench: Bench) -> Iterator[Row]:
    side = range(SECTORS_A_SIDE)
    charts = {(x, y): sectors.sector(x, y, WORLDS_A_SECTOR) for x in side for y in side}
    worlds = [world for listed in charts.values() for world in listed]
    start, end = ends(worlds)
    folder = campaigns.charted(bench, f"worlds-{len(worlds)}", charts, start.name)
    load, route = f"map --distance {start.name} {end.name}", f"route {start.name} {end.name} {SHIP}"
    require(bench.json(load, folder)["parsecs"] == PARSECS, "the two ends are not as far apart as they should be")

    yield command(f"Loading {len(worlds):,} worlds (`map --distance`)", bench.cost(load, folder), ms=500, mib=200)
    routing = bench.cost(route, folder)
    yield command(f"`route`, {PARSECS} parsecs at jump-{RANGE} with fuel, loading included", routing)
    # The difference is small beside the drift of a machine's speed, so the two commands are run by turns.
    load_ms, route_ms = (partial(elapsed_ms, partial(bench.run, line, folder)) for line in [load, route])
    extra = statistics.median(route_ms() - load_ms() for _ in range(bench.repeats))
    yield duration("That route less the loading: pricing legs, searching and printing", extra, under=50)

    unmapped = campaigns.fresh(bench)
    for line in ["status", "run pay amount=5 for=tea"]:
        more = bench.cost(line, folder).ms - bench.cost(line, unmapped).ms
        yield duration(f"`{line}` with this map, less the same with none", more, under=5)

    jumps, building, searching = networkx_route(worlds, start.hex, end.hex, bench.few_repeats)
    require(bench.json(f"{route} refuel=ignore", folder)["jumps"] == jumps, f"networkx needs {jumps} jumps")
    yield duration("networkx: building the graph from worlds already in memory", building)
    yield duration("networkx: `astar_path` on the built graph, with no fuel or prices", searching)
    yield speedup("The whole `route` against networkx's building and search", routing.ms, building + searching, 10)
    yield speedup("The route less the loading against networkx's search alone", extra, searching, 10)
