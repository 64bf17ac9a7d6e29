"""The game master's screen: how long the server takes to answer, and a browser to redraw."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import campaigns
from measure import Bench, execute, require
from table import Row, duration

# What it is, its path and query, and some text that it must hold.
VIEWS = [
    ("Bridge", "/", "", "invoice"),
    ("Map", "/map", "", campaigns.FAR_CORNER),
    ("Map with a route across the sector", "/map", f"to={campaigns.FAR_CORNER}", 'id="fly"'),
    ("Ledger", "/ledger", "", "invoice"),
    ("Ledger, searched for its oldest line", "/ledger", "find=opening", "opening balance"),
    ("Lab", "/lab", "", 'id="answer"'),
    ("Lab's chart of a jump", "/lab/answer", "", "<svg"),
    ("Tables", "/tables", "", "refined_fuel"),
]


def fetch(address: str, path: str, query: str, expected: str) -> None:
    server = urlsplit(address)
    with closing(HTTPConnection(server.netloc)) as connection:
        connection.request("GET", f"{path}?{server.query}&{query}")
        response = connection.getresponse()
        page = response.read().decode()
    require(response.status == 200 and 'class="error' not in page, f"{path}?{query} shows an error")
    require(expected in page, f"{path}?{query} lacks `{expected}`")


def views(bench: Bench) -> Iterator[Row]:
    with bench.start("serve --port 0 --no-open --json", campaigns.long_played(bench, 100_000)) as server:
        addresses = server.answer()
        requests = [(name, partial(fetch, addresses["game_master"], *view)) for name, *view in VIEWS]
        requests.append(("Players' view", partial(fetch, addresses["players"][0], "/players", "", "invoice")))
        for name, request in requests:
            yield duration(f"{name}, with 100,000 entries and 1,280 worlds", bench.median_ms(request), under=50)


def browser(bench: Bench) -> Iterator[Row]:
    script = Path(__file__).resolve().with_name("redraw.js")
    median = execute(["env", f"JUMPTAPE={bench.binary}", "node", str(script), str(bench.repeats)], bench.work)
    yield duration("From a save to the redrawn chart, in Chromium", float(median), under=200)
