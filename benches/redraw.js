// Prints the median milliseconds from saving a rule to the first frame that holds the new chart.
import { setTimeout as sleep } from "node:timers/promises";
import { launch, serve } from "../tests/browser/support.js";

const repeats = Number(process.argv[2] ?? 11);
const rules = [
  { text: '(outcome: { "1+": "accurate" })', shows: "98.8%" },
  { text: "()", shows: "55.6%" },
];

/** Runs in the page, at every frame. */
const drawnAt = (text) => document.querySelector("#answer svg")?.textContent.includes(text) && Date.now();

const browser = await launch();
const served = await serve([]);
try {
  const page = await browser.newPage();
  await page.goto(served.at("/lab", "fields=outcome"));
  await page.waitForFunction(drawnAt, rules[1].shows);
  const times = [];
  for (let turn = 0; turn < repeats; turn++) {
    const { text, shows } = rules[turn % rules.length];
    const drawn = page.waitForFunction(drawnAt, shows);
    await sleep(300);
    const saved = Date.now();
    served.save("data/house/jump.ron", text);
    const time = (await (await drawn).jsonValue()) - saved;
    if (time < 0) throw new Error(`the chart showed ${shows} before the save`);
    times.push(time);
  }
  console.log(times.sort((one, other) => one - other)[Math.floor(repeats / 2)]);
} finally {
  await browser.close();
  await served.stop();
}
