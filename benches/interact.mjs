#!/usr/bin/env node
// Times what a user does with a loaded page, and prints a Markdown table.
// An answer lasts from the event until the next frame after every component shows current data.
// A frame of a pan, zoom or scroll is the main thread's scripting, style and layout for one event.
// Last, a new call graph of a small profile, from the slider to the DOM, is timed beside Graphviz laying out its DOT.
// usage: interact.mjs PAGE PROFILE COVERAGE SOURCE_FOLDER CLI SMALL_PROFILE
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { launch } from "./chromium.mjs";

const [pagePath, profile, coverage, sources, cli, smallProfile] = process.argv.slice(2);
const FRAMES = 40;

/** Runs in the page. @returns {void} */
function instrument() {
  window.tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const settled = () =>
    new Promise((resolve) => {
      const check = () => document.body.hasAttribute("data-waiting") || (observer.disconnect(), resolve());
      const observer = new MutationObserver(check);
      observer.observe(document.body, { attributes: true });
      setTimeout(check);
    });
  window.find = (selector, text = "") => [...document.querySelectorAll(selector)].find((node) => node.textContent.includes(text));
  window.fill = (input, value) => ((input.value = value), input.dispatchEvent(new Event("input", { bubbles: true })));
  window.timed = async (action, untilPainted = true) => {
    const start = performance.now();
    action();
    await settled();
    if (untilPainted) await frame();
    return performance.now() - start;
  };
}

/** @type {(text: string) => string} */
const tab = (name) => `find("[role=tab]", "${name}").click()`;
/** @type {(text: string) => string} */
const sort = (name) => `find("[role=columnheader] button", "${name}").click()`;
/** @type {(text: string) => string} */
const search = (text) => `fill(find(".search input"), "${text}")`;
/** @type {(text: string) => string} */
const link = (keys) => `location.hash = "${keys}"`;

/** In order: a name, and either a script to time or one step of a gesture. @type {[string, string | Function][]} */
const STEPS = [
  ["view: functions", tab("Functions")],
  ["sort by total", sort("Total")],
  ["sort by hits", sort("Hits")],
  ["sort by lines", sort("Lines")],
  ["sort by name", sort("Function")],
  ["sort by self", sort("Self")],
  ...["p", "po", "poo", "pool", ""].map((text) => [`search: "${text}"`, search(text)]),
  ["select a row", `find("#row-3").click()`],
  ["select a node", `find("[data-node]").dispatchEvent(new MouseEvent("click", { bubbles: true }))`],
  ["scroll the table", (page) => page.evaluate(`find(".table").scrollTop += 90`)],
  ["zoom the graph", (page) => page.mouse.move(300, 300).then(() => page.mouse.wheel(0, 20))],
  ["pan the graph", (page) => page.mouse.wheel(15, 5)],
  ["graph: centre on a function", `find("button", "Centre graph here").click()`],
  ["graph: filter", link("table=functions&filter=focus:Pool")],
  ["graph: 80 nodes", link("table=functions&nodes=80")],
  ["graph: 300 nodes", `fill(find("input[type=range]"), 300)`],
  ["pan 300 nodes", (page) => page.mouse.wheel(15, 5)],
  ...["Flame graph", "Inverted", "Top down", "Bottom up", "Groups", "Files", "Treemap", "Flat"].map((name) => [`view: ${name.toLowerCase()}`, tab(name)]),
  ["open a source file", `find("#row-0").click()`],
  ["scroll the source", (page) => page.evaluate(`find(".lines").scrollTop += 19`)],
];

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  await page.goto(pathToFileURL(pagePath).href);
  await page.setInputFiles("#chooser", [profile, coverage]);
  await page.waitForSelector(".headline", { timeout: 60_000 });
  await page.setInputFiles("#folder-chooser", sources, { timeout: 120_000 });
  await page.waitForFunction(() => document.querySelectorAll(".chip").length === 3 && document.querySelector(".headline"), null, { timeout: 120_000 });
  await sleep(3000); // backups and indexing
  await page.evaluate(instrument);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const work = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.filter(({ name }) => /^(Script|Layout|RecalcStyle)Duration$/.test(name)).reduce((sum, { value }) => sum + value * 1000, 0);
  };
  console.log("| Action | ms | Longest task, ms |\n| --- | --- | --- |");
  for (const [name, action] of STEPS) {
    let ms = -(await work());
    if (typeof action === "string") {
      ms = await page.evaluate(`timed(() => { ${action} })`);
    } else {
      for (let i = 0; i < FRAMES; i++) await action(page).then(() => sleep(20));
      ms = (ms + (await work())) / FRAMES;
    }
    await sleep(300);
    const longest = await page.evaluate(() => Math.max(0, ...tasks.splice(0)));
    console.log(`| ${name}${typeof action === "string" ? "" : ", each frame"} | ${ms.toFixed(ms < 10 ? 1 : 0)} | ${longest ? Math.round(longest) : "under 50"} |`);
  }

  await page.goto("about:blank");
  await page.goto(pathToFileURL(pagePath).href);
  await page.setInputFiles("#chooser", smallProfile);
  await page.waitForSelector("[data-node]");
  await page.evaluate(instrument);
  const graphviz = await createRequire(import.meta.url)("@viz-js/viz").instance();
  console.log("\n| Nodes | hotcov, ms | Graphviz as WebAssembly, ms |\n| --- | --- | --- |");
  for (const nodes of [80, 300]) {
    const dot = execFileSync(cli, ["export", smallProfile, "--format", "dot", "--nodes", `${nodes}`], { encoding: "utf8" });
    const [ours, theirs] = [[], []];
    for (let run = 0; run < 5; run++) {
      await page.evaluate(`timed(() => fill(find("input[type=range]"), 5))`);
      ours.push(await page.evaluate(`timed(() => fill(find("input[type=range]"), ${nodes}), false)`));
      await sleep(200);
      const start = performance.now();
      graphviz.renderString(dot, { format: "svg" });
      theirs.push(performance.now() - start);
    }
    const median = (times) => Math.round(times.sort((a, b) => a - b)[2]);
    console.log(`| ${nodes} | ${median(ours)} | ${median(theirs)} |`);
  }
} finally {
  await browser.close();
}
