import assert from "node:assert/strict";
import { test } from "node:test";

import { browser } from "./chromium.js";
import { site } from "./installed.js";

test("the recorded answers have the same bits", async () => {
  const page = await browser.newPage();
  await page.goto(`${site}example/`);
  const { count, wrong } = await page.evaluate(async () => {
    const { compareRecorded } = await import("/tests/recorded.js");
    return compareRecorded(await import("tilehit"), new URL("/conformance/classic/", location.href));
  });
  assert.deepEqual(wrong, []);
  assert.ok(count > 3000);
  await page.close();
});

test("the example is played by the keys", async () => {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(`${site}example/`, { waitUntil: "networkidle" });
  await page.clock.runFor(2000);
  assert.equal(await page.textContent("output"), "");
  // It pushes the crate over the hill, and runs into the spikes.
  await page.keyboard.down("ArrowRight");
  await page.clock.runFor(2000);
  assert.match(await page.textContent("output"), /Ouch/);
  assert.deepEqual(errors, []);
});
