// Times the built site in a browser against one native thread of the command.
//
// Usage: node web/race.js MAP...

import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { GRIDWIT, host, launch } from "./test/harness.js";

/** Runs in the page. */
async function solveInPage(text) {
  const { readPuzzles, solveRequest } = await import("./api.js");
  const opened = await readPuzzles("cave", new Blob([text]));
  const request = solveRequest(opened.docs[0]);
  return request(new AbortController().signal, () => {});
}

function solveNatively(file) {
  const { stdout } = spawnSync(GRIDWIT, [
    "cave",
    "--json",
    "--threads",
    "1",
    file,
  ]);
  return JSON.parse(stdout);
}

const site = await host();
const browser = await launch();
const page = await browser.newPage();
await page.goto(site.address);
// The page's own start-up work must be over before anything is timed.
await page.locator("#outlook", { hasText: "to go" }).waitFor();
await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

// In the first round the browser is still compiling the WebAssembly.
for (const round of ["first", "second"]) {
  let siteSeconds = 0;
  let nativeSeconds = 0;
  for (const file of process.argv.slice(2)) {
    const native = solveNatively(file);
    const inSite = await page.evaluate(
      solveInPage,
      await readFile(file, "utf8"),
    );
    if (inSite.status !== native.status || inSite.cost !== native.cost) {
      throw new Error(`${file}: the answers differ`);
    }
    siteSeconds += inSite.seconds;
    nativeSeconds += native.seconds;
  }
  const milliseconds = (1000 * siteSeconds).toFixed(0);
  const ratio = (siteSeconds / nativeSeconds).toFixed(2);
  console.log(
    `${round} round: ${milliseconds} ms, ${ratio} times the native time`,
  );
}
await browser.close();
site.stop();
