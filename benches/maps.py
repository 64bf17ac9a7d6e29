"""A map of 250,000 worlds, and networkx's A* on the same graphs."""

import random
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import campaigns
import sectors
from measure import Bench, elapsed_ms, require
from rival import RANGE, SHIP, LegTest, Rival, any_leg, leg_with_fuel
from sectors import World, distance
from table import Row, command, duration, speedup

SECTORS_A_SIDE, WORLDS_A_SECTOR = 20, 625
PARSECS, ROUTES = 250, 20

Ends = tuple[World, World]


def voyages(worlds: list[World]) -> list[Ends]:
    """Pairs of good ports. The first lies on a slant, where the most routes are nearly as good as the best."""
    ports = [world for world in worlds if world.profile.startswith("A") and not world.zone]

    def far_from(start: World) -> list[World]:
        return [world for world in ports if distance(start.hex, world.hex) == PARSECS]

    chance, first = random.Random(2), min(ports, key=lambda world: distance(world.hex, (200, 250)))
    slanted = first, min(far_from(first), key=lambda world: distance(world.hex, (367, 416)))
    return [slanted, *((start, chance.choice(far_from(start))) for start in chance.sample(ports, ROUTES - 1))]


def route(ends: Ends, options: str = "") -> str:
    return f"route {ends[0].name} {ends[1].name} {SHIP} {options}"


def against_networkx(
    bench: Bench, folder: Path, worlds: list[World], pairs: list[Ends], graph: tuple[str, str, LegTest]
) -> Iterator[Row]:
    """Each side holds its map in memory, and searches each route once, by turns."""
    what, options, is_possible = graph
    rival, theirs, ours = Rival(worlds, is_possible), [], []
    with bench.start("play", folder) as prompt:
        for ends in pairs:
            found, answer = rival.search(*ends), prompt.ask(route(ends, f"{options} --timings"))
            require((answer["jumps"], answer["parsecs"]) == (found.jumps, found.parsecs), f"networkx has {found}")
            theirs.append(found.ms)
            ours.append(answer["timings"]["search_ms"])
    afresh = [bench.json(route(ends, f"{options} --timings"), folder)["timings"]["search_ms"] for ends in pairs]
    searching = statistics.mean(theirs)
    yield duration(f"networkx {what}: building the graph", rival.building_ms)
    yield duration(f"networkx {what}: `astar_path`, the mean of {ROUTES} routes", searching)
    yield speedup(f"Our search {what} against that, at the `play` prompt", statistics.mean(ours), searching, 10)
    yield Row("The same, on the route with the least lead", f"{min(map(float.__truediv__, theirs, ours)):.1f}×")
    yield Row("The mean again, with each search in a new process", f"{searching / statistics.mean(afresh):.1f}×")
    whole = bench.cost(route(pairs[0], options), folder).ms
    yield speedup("Our whole command against its building and search", whole, rival.building_ms + theirs[0], 10)


def maps(bench: Bench) -> Iterator[Row]:
    side = range(SECTORS_A_SIDE)
    charts = {(x, y): sectors.sector(x, y, WORLDS_A_SECTOR) for x in side for y in side}
    worlds = [world for listed in charts.values() for world in listed]
    pairs = voyages(worlds)
    start, end = pairs[0]
    folder = campaigns.charted(bench, f"worlds-{len(worlds)}", charts, start.name)
    load = f"map --distance {start.name} {end.name}"
    require(bench.json(load, folder)["parsecs"] == PARSECS, "the two ends are not as far apart as they should be")

    yield command(f"Loading {len(worlds):,} worlds (`map --distance`)", bench.cost(load, folder), ms=500, mib=200)
    for aim in ["jumps", "time", "money", "risk"]:
        # The difference is small beside the drift of a machine's speed, so the two commands are run by turns.
        lines = [load, route(pairs[0], f"by={aim}")]
        load_ms, route_ms = (partial(elapsed_ms, partial(bench.run, line, folder)) for line in lines)
        extra = statistics.median(route_ms() - load_ms() for _ in range(bench.repeats))
        yield duration(f"`route by={aim}`, {PARSECS} parsecs at jump-{RANGE} with fuel, less the loading", extra, 50)
    roomy = bench.cost(route(pairs[0], "by=money ship.jump=4 ship.tank=90"), folder, slow=True)
    yield command("`route by=money` at jump-4, with tanks for four parsecs, loading included", roomy)

    unmapped = campaigns.fresh(bench)
    for line in ["status", "run pay amount=5 for=tea"]:
        more = bench.cost(line, folder).ms - bench.cost(line, unmapped).ms
        yield duration(f"`{line}` with this map, less the same with none", more, under=5)
    with bench.start("play", folder) as mapped_prompt, bench.start("play", unmapped) as prompt:
        with_map, without = (bench.median_ms(partial(each.ask, "status")) for each in [mapped_prompt, prompt])
        yield duration("The same for `status` at the `play` prompt", with_map - without, under=5)

    for graph in [("without fuel", "refuel=ignore", any_leg), ("with fuel", "", leg_with_fuel)]:
        yield from against_networkx(bench, folder, worlds, pairs, graph)
