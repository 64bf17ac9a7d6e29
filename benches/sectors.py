"""Generates sector files, the same every time."""

import random
from dataclasses import dataclass
from pathlib import Path

COLUMNS, ROWS = 32, 40

Hex = tuple[int, int]
"""A column and a row, counted from 0 across all sectors."""


@dataclass(frozen=True)
class World:
    name: str
    hex: Hex
    profile: str
    zone: str
    gas_giants: int

    @property
    def has_fuel(self) -> bool:
        """Under `cepheus`: a port that sells it, water, or a gas giant."""
        return self.profile[0] in "ABCD" or self.profile[3] != "0" or self.gas_giants > 0

    def row(self) -> str:
        local = f"{self.hex[0] % COLUMNS + 1:02}{self.hex[1] % ROWS + 1:02}"
        return f"{local}\t{self.name}\t{self.profile}\t\tNi\t{self.zone}\t10{self.gas_giants}\tNa\tG2 V\n"


def distance(one: Hex, other: Hex) -> int:
    across = other[0] - one[0]
    down = other[1] - other[0] // 2 - one[1] + one[0] // 2
    return (abs(across) + abs(down) + abs(across + down)) // 2


def sector(x: int, y: int, worlds: int) -> list[World]:
    """About one world in twenty has no port, water or gas giant, so that fuel shapes routes."""
    chance = random.Random(1000 * x + y)

    def world(cell: int) -> World:
        column, row = COLUMNS * x + cell // ROWS, ROWS * y + cell % ROWS
        port, water, zone = chance.choice("ABBCCDEEX"), chance.choice("000024689A"), chance.random()
        return World(
            name=f"W{column:03}x{row:03}",
            hex=(column, row),
            profile=f"{port}76{water}{chance.randrange(10)}55-9",
            zone="R" if zone < 0.02 else "A" if zone < 0.08 else "",
            gas_giants=chance.choice([0, 0, 1, 2, 3]),
        )

    return [world(cell) for cell in sorted(chance.sample(range(COLUMNS * ROWS), worlds))]


def write(folder: Path, x: int, y: int, worlds: list[World]) -> Path:
    path = folder / f"Sector-{x}-{y}.tab"
    header = f"# {x},{-y}\nHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\n"
    path.write_text(header + "".join(world.row() for world in worlds))
    return path
