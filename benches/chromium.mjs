// Starts the Chromium that is on PATH, for the benchmarks.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

const FLAGS = `--disable-background-networking --disable-component-update --disable-sync
  --disable-quic --no-first-run`.split(/\s+/);
const require = createRequire(import.meta.url); // unlike import, require honours NODE_PATH

/** @returns {string} */
function findChromium() {
  const inFolder = (folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name));
  const found = process.env.PATH.split(delimiter).flatMap(inFolder).find(existsSync);
  if (!found) throw new Error("chromium is not on PATH");
  return found;
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  return require("playwright-core").chromium.launch({ executablePath: findChromium(), args: FLAGS });
}
