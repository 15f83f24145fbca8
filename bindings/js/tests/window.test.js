// The window, as a designer uses it. With TILEHIT_SHOTS set to a folder, it leaves screenshots there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

import { browser } from "./chromium.js";

const root = fileURLToPath(new URL("../../../", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "tilehit-"));
const server = createServer(sirv(join(root, "bindings/js/window/dist"), { dev: true }));
await once(server.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${server.address().port}/`;
after(() => {
  server.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

const ROWS = [...Array(7).fill([1, ...Array(18).fill(0), 1]), Array(20).fill(1)];
const MAP = `<map orientation="orthogonal" width="20" height="8" tilewidth="16" tileheight="16" nextobjectid="2">
 <tileset firstgid="1" source="../sets/rock.tsx"/>
 <layer name="Art" width="20" height="8"><data encoding="csv">${ROWS}</data></layer>
 <layer name="Collision" width="20" height="8"><data encoding="csv">${ROWS}</data></layer>
 <objectgroup name="Things"><object id="1" name="spawn" x="56" y="100"/></objectgroup>
</map>`;
const TILESET = `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="28" columns="7">
 <image source="rock.png" width="112" height="64"/>
</tileset>`;
const IMAGE = readFileSync(join(root, "crates/editor/tests/samples/meadow.png"));

async function visit(viewport) {
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.method() === "GET" || faults.push(request.url()));
  await page.goto(site);
  await started(page);
  return { page, faults };
}

function started(page) {
  return page.evaluate(async () => void Object.assign(globalThis, await import("/main.js")));
}

/** Drops files from the disk, as the system does. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
}

function saved(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

function titled(page, name) {
  return page.waitForFunction((name) => document.title === `${name} - tilehit`, name);
}

function frames(page, count = 4) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

async function shoot(page, name) {
  if (!process.env.TILEHIT_SHOTS) return;
  await frames(page, 40);
  await page.screenshot({ path: join(process.env.TILEHIT_SHOTS, `${name}.png`) });
}

/** Holds a key until the player is right of a place, and then until it has come to rest. Returns its x. */
async function runPast(page, x) {
  await page.keyboard.down("d");
  await page.waitForFunction((x) => globalThis.studio.player()[0] > x, x);
  await frames(page, 60);
  await page.keyboard.up("d");
  return page.evaluate(() => globalThis.studio.player()[0]);
}

async function clickInLevel(page, place) {
  const [x, y] = await page.evaluate((place) => [...globalThis.studio.onCanvas(...place)], place);
  await page.locator("#window").hover({ position: { x, y } });
  for (const action of [() => page.mouse.down(), () => page.mouse.up()]) {
    await frames(page);
    await action();
  }
}

function tilehit(...words) {
  const command = ["run", "--quiet", "--locked", "--no-default-features", "-p", "tilehit-cli", "--"];
  const [program, first] = process.env.TILEHIT ? [process.env.TILEHIT, []] : ["cargo", command];
  return execFileSync(program, [...first, ...words], { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
}

test("a Tiled level is dropped, played, edited, found again and downloaded", async () => {
  const { page, faults } = await visit({ width: 1366, height: 768 });
  await shoot(page, "start");
  await drop(page, [saved("cave.tmx", MAP)]);
  await page.waitForFunction(() => /rock\.tsx.*drop this file/.test(globalThis.studio.message()));
  await drop(page, [saved("rock.png", IMAGE), saved("rock.tsx", TILESET)]);
  await page.getByText("Reloaded cave.tmx. Collision").waitFor({ state: "attached" });
  assert.ok((await runPast(page, 290)) < 304);

  await page.keyboard.press("e");
  await frames(page, 30);
  await clickInLevel(page, [200, 104]);
  await titled(page, "cave.tmx*");
  await shoot(page, "edited");
  await page.waitForFunction(() => !globalThis.isAtRisk());

  await page.reload();
  await started(page);
  await titled(page, "cave.tmx*");
  assert.ok((await runPast(page, 180)) < 192, "the new wall stops the player");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "cave.tmx");
  await download.saveAs(join(scratch, "maps/cave.tmx"));
  await titled(page, "cave.tmx");
  mkdirSync(join(scratch, "sets"));
  saved("sets/rock.tsx", TILESET);
  saved("sets/rock.png", IMAGE);
  const rows = tilehit("convert", join(scratch, "maps/cave.tmx"), "-").split("\n");
  assert.deepEqual(rows.slice(-3), ["#..................#", "#..S........#......#", "#".repeat(20)]);
  assert.deepEqual(faults, []);
  await page.context().close();
});

test("a DDNet map plays, on a small screen", async () => {
  const { page, faults } = await visit({ width: 800, height: 540 });
  await drop(page, [join(root, "conformance/ddnet/46-everything.map")]);
  await titled(page, "46-everything.map");
  assert.equal(await page.evaluate(() => globalThis.studio.rules()), "ddnet");
  const start = await page.evaluate(() => globalThis.studio.player()[0]);
  await page.keyboard.down("d");
  await page.waitForFunction((x) => globalThis.studio.player()[0] > x, start + 32);
  await page.keyboard.up("d");
  await shoot(page, "ddnet-small");
  assert.deepEqual(faults, []);
  await page.context().close();
});

test("a folder can be dropped, a name stays text, and a bad file only gets an error", async () => {
  const { page, faults } = await visit({ width: 1024, height: 640 });
  const name = "<img src=x onerror=alert(1)>.tmx";
  for (const folder of ["game/maps", "game/sets"]) mkdirSync(join(scratch, folder), { recursive: true });
  saved(`game/maps/${name}`, MAP);
  saved("game/sets/ROCK.tsx", TILESET);
  saved("game/sets/rock.png", IMAGE);
  await drop(page, [join(scratch, "game")]);
  await titled(page, name);
  await page.click("summary");
  assert.deepEqual(await page.locator("#files span").allTextContents(), [
    `game/maps/${name}`,
    "game/sets/rock.png",
    "game/sets/ROCK.tsx",
  ]);
  assert.equal(await page.locator("img").count(), 0);

  await drop(page, [saved(name, MAP.replace('x="56"', 'x="72"'))]);
  await page.getByText(`Reloaded ${name}`).waitFor({ state: "attached" });
  assert.equal(await page.locator("#files span").count(), 3);

  await drop(page, [saved("broken.map", "DATA\x04\0\0\0 and no more")]);
  await page.waitForFunction(() => globalThis.studio.message().startsWith("broken.map: "));
  await titled(page, name);
  await shoot(page, "files");

  const second = await page.context().newPage();
  await second.goto(site);
  await second.getByText("open in another tab").waitFor();
  await page.close();
  await titled(second, name);
  assert.deepEqual(faults, []);
  await second.context().close();
});
