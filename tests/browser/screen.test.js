import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { launch, serve } from "./support.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A test with a server and a page of its own. A script error or a request to anywhere else fails it. */
function onScreen(name, options, steps) {
  test(name, async () => {
    const served = await serve(options);
    const context = await browser.newContext();
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || faults.push(request.url()));
    try {
      await steps(page, served, (selector, text) => page.locator(selector, { hasText: text }).first().waitFor());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      await served.stop();
    }
  });
}

const status = (served) => JSON.parse(served.command("status", "--json"));

onScreen(
  "a newcomer starts a campaign, makes a trip with typed dice, and undoes it",
  null,
  async (page, served, shows) => {
    await page.goto(served.at("/"));
    await page.fill("[name='ship.name']", "Wren");
    await page.click("#begin");
    await shows("#vitals", "Lantern");

    await page.fill("[name='in.to']", "Aurelia");
    await page.locator("[name='in.distance'][placeholder='9']").waitFor();
    await page.fill("[name='in.to']", "Ember");
    await shows("#odds", "55.6%");
    await page.check("[name=ask]");
    await page.click("#go");
    await page.click("text=Give up");
    await page.click("#go");
    const rolls = {
      encounter: "1",
      plot: "4 4",
      "plotting time": "1",
      power: "6 6",
      "powering time": "1",
      jump: "5 4",
    };
    for (const [label, faces] of [
      ["encounter", "9"],
      ...Object.entries(rolls),
      ["jump space", ""],
      ["encounter", "1"],
    ]) {
      await shows("form.question", `${label}: roll`);
      await page.fill("form.question [name=answer]:not([type=hidden])", faces);
      const form = await page.$("form.question");
      await page.keyboard.press("Enter");
      await form.waitForElementState("hidden");
      if (faces === "9") await shows("#outcome", "no face 9");
    }
    await shows("#outcome .result", "accurate");
    await shows("#vitals", "Ember");

    await page.click("#undo");
    await shows("#vitals", "Lantern");
    await page.click("#redo");
    await shows("#vitals", "Ember");
  },
);

onScreen("a chart is drawn again on a save, and a broken save shows its error", [], async (page, served, shows) => {
  await page.goto(served.at("/lab", "fields=outcome"));
  await shows("#answer svg", "55.6%");
  served.save("data/house/jump.ron", '(outcome: { "1+": "accurate" })');
  await shows("#answer svg", "98.8%");
  served.save("data/house/jump.ron", "(hours: 2d6)");
  await shows("#notices", "dice need quotes");
  await shows("#answer svg", "98.8%");

  served.save("data/house/jump.ron", "()");
  await page.selectOption("[name=vs]", "drive-wear");
  await shows("#answer table", "drive-wear − cepheus");
  await page.click("text=Forecast");
  await shows("#answer svg", "Cash over 1 year");
});

onScreen(
  "a pack that the page has never seen gets its form and questions, as text",
  [],
  async (page, served, shows) => {
    const markup = "<img src=x onerror=alert(1)>";
    served.save(
      "scripts/house/parley.lua",
      `return { about = "${markup}", inputs = {
      { name = "bribe", type = "money", default = 10 },
      { name = "tone", choices = { "humble", "${markup}" }, default = "humble", ask = "How do you answer?" },
    }, run = function(input) ledger.pay("bribes", input.bribe, "${markup}") return { tone = input.tone } end }`,
    );
    await page.goto(served.at("/"));
    await page.selectOption("#picker select", "parley");
    await page.fill("[name='in.bribe']", "Cr1,500");
    await page.click("#go");
    await page.click(`form.question button:has-text("${markup}")`);
    await shows("#outcome .result", markup);
    assert.equal(status(served).cash, "198500.00");
    await page.click("nav >> text=Ledger");
    await shows("#lines", markup);
    assert.equal(await page.locator("img").count(), 0);

    const ranInline = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return window.ran;
    });
    assert.equal(ranInline, undefined);
  },
);

onScreen(
  "a click on the map finds a route, and the button flies it",
  ["--map", "sample"],
  async (page, served, shows) => {
    await page.goto(served.at("/map"));
    const view = () => page.getAttribute("#starmap svg", "viewBox");
    const before = await view();
    await page.focus("#starmap");
    await page.keyboard.press("+");
    assert.notEqual(await view(), before);
    await page.click("[data-place^=Ember]");
    await shows("#side", "1.2%");
    await page.click("#fly");
    await shows("#outcome [data-saved]", "Ember");
    assert.notEqual(status(served).date, "001-1105");
  },
);

onScreen(
  "a flight stays secret, heeds what was just typed, and drops the waypoints that it has passed",
  ["--map", "sample", "ship.tank=200"],
  async (page, served, shows) => {
    const script = "run.step('move', { to = input.to }) return { go_on = not string.find(input.to, 'Cinder') }";
    served.save("scripts/house/route_fly.lua", `return { run = function(input) ${script} end }`);
    await page.goto(served.at("/map", "to=Lantern&via=Ember,Cinder,Brazier"));
    await page.check("[name=secret]");
    await page.selectOption("[name=by]", "time");
    await page.click("summary");
    await page.fill("[name=via]", "Snuffer, Cinder, Brazier");
    await page.click("#fly", { delay: 150 });
    await shows("#outcome [data-saved]", "stopped at Cinder");
    assert.equal(await page.inputValue("[name=via]"), "Brazier");
    const [flight] = JSON.parse(served.command("log", "--json")).entries.slice(-1);
    assert.ok(flight.secret && flight.stops.some((stop) => stop.startsWith("Snuffer")));
    // The map is drawn again a moment after the outcome is shown.
    const hasPoints = (count) => document.querySelector("#starmap .track")?.points.length === count;
    await page.waitForFunction(hasPoints, flight.stops.length + 1);

    await page.reload();
    assert.deepEqual([await page.isChecked("[name=secret]"), await page.inputValue("[name=via]")], [true, "Brazier"]);
  },
);

onScreen("Secret stays ticked when another procedure is picked", [], async (page, served) => {
  await page.goto(served.at("/"));
  await page.check("[name=secret]");
  await page.selectOption("select[name=procedure]", "wait");
  await page.locator("[name='in.days']").waitFor();
  assert.ok(await page.isChecked("[name=secret]"));
});

onScreen(
  "a secret roll holds the players back until they are let past it",
  ["--map", "sample"],
  async (page, served, shows) => {
    const players = await page.context().newPage();
    await players.goto(served.players);
    await page.goto(served.at("/"));
    await page.fill("[name='in.to']", "Ember");
    await page.click("summary:has-text('rulings')");
    await page.fill("[name=rows]", "jump=inaccurate");
    await page.fill("[name=secret_rolls]", "jump");
    await page.click("#go");
    await shows("#held-back", "held back by entry 2");
    await page.click("text=Let them catch up");
    await shows("#let-past", "until you reveal entry 2");
    await players.locator("#vitals", { hasText: "Ember" }).waitFor();
    assert.ok(!(await players.content()).includes("inaccurate"));
  },
);

onScreen("pages follow the command line, and players only what is revealed", [], async (page, served, shows) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.text().catch(() => "")));
  await page.goto(served.players);
  served.command("run", "pay", "amount=100", "for=in the open");
  await shows("#lines", "in the open");
  served.command("run", "jump", "to=Hidden", "--row", "jump=misjump", "--secret");
  await page.reload();
  await shows("#vitals", "Home");
  assert.doesNotMatch(await page.content(), /misjump|Hidden/);
  const received = [...bodies];
  served.command("reveal");
  await shows("#log", "misjump");
  assert.doesNotMatch((await Promise.all(received)).join(), /misjump|Hidden/);
});

onScreen("a double click and a stale tab each change nothing more", ["--cash", "0"], async (page, served, shows) => {
  await page.goto(served.at("/", "procedure=earn&in.amount=5"));
  await page.dblclick("#go", { delay: 60 });
  await shows("#vitals", "Cr5");
  assert.equal(await page.inputValue("[name='in.amount']"), "");

  await page.route("**/changes?*", (route) => route.abort());
  await page.reload();
  served.command("run", "earn", "amount=100");
  await page.click("#go");
  await shows("#outcome", "the campaign has changed");
  assert.equal(status(served).cash, "105.00");
});

onScreen("no token, a foreign host and a foreign origin are refused", [], async (page, served) => {
  const { origin, host } = new URL(served.at("/"));
  assert.equal((await page.goto(origin)).status(), 401);
  assert.equal((await page.goto(served.players.replace("/players", "/"))).status(), 403);
  assert.equal(
    (
      await page.request.get(served.at("/"), { headers: { host: host.replace("127.0.0.1", "elsewhere.example") } })
    ).status(),
    403,
  );

  const form = `<form method=post action="${served.at("/run", "procedure=pay&in.amount=1&head=1")}"><button>Go</button>`;
  const other = createServer((_, response) => response.setHeader("content-type", "text/html").end(form));
  await once(other.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  const [response] = await Promise.all([page.waitForResponse("**/run?*"), page.click("button")]);
  other.close();
  other.closeAllConnections();
  assert.equal(response.status(), 403);
  assert.equal(status(served).cash, "200000.00");
});

onScreen("a long forecast blocks no other request", [], async (page, served, shows) => {
  let forecastIsDone = false;
  const forecast = page.request.get(served.at("/lab/answer", "show=forecast&trials=40000"), { timeout: 0 });
  forecast.then(() => (forecastIsDone = true)).catch(() => {});
  await page.goto(served.at("/ledger"));
  await page.fill("[name='in.amount']", "25");
  await page.click("text=Pay");
  await shows("#lines", "199,975.00");
  assert.equal(forecastIsDone, false);
});

onScreen("changing a figure in the tables writes a house rule", [], async (page, served, shows) => {
  await page.goto(served.at("/tables"));
  await page.fill("[id='figure-prices.refined_fuel']", "650");
  await page.keyboard.press("Enter");
  await shows("form.changed", "house, line 2");
  assert.match(served.command("rules", "show", "prices.refined_fuel"), /650 +data\/house\/prices.ron:2/);
});

onScreen("the keyboard alone picks a procedure and plays it", [], async (page, served, shows) => {
  await page.goto(served.at("/"));
  await page.focus("#picker select");
  await page.keyboard.type("wait");
  await page.waitForSelector("#procedure[data-keeps=wait]");
  await page.focus("[name='in.days']");
  await page.keyboard.type("2\n");
  await shows("#vitals", "003-1105");
});

onScreen("on a tablet no view is wider than the screen", ["--map", "sample"], async (page, served) => {
  await page.setViewportSize({ width: 768, height: 1024 });
  for (const path of ["/", "/map", "/ledger", "/lab", "/tables", "/players"]) {
    await page.goto(served.at(path, "to=Ashfall"));
    await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), path);
  }
});
