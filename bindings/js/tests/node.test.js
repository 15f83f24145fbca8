import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { project, root, site } from "./installed.js";
import { compareRecorded } from "./recorded.js";

const tilehit = await import(pathToFileURL(join(project, "user.js")));
const { Bodies, Classic, Grid, Platformer, TeeWorld, Walker, loadLevel, readLevel } = tilehit;
const CORRIDOR = "##########\n#........#\n#x.S.....#\n##########";
const box = (x, y) => ({ center: [x, y], size: [20, 20] });

test("the recorded answers have the same bits", async () => {
  const { count, wrong } = await compareRecorded(tilehit, `${site}conformance/classic/`);
  assert.deepEqual(wrong, []);
  assert.ok(count > 3000);
});

test("every JavaScript example in the docs runs", async (context) => {
  const log = context.mock.method(console, "log", () => {});
  const docs = readdirSync(new URL("docs", root)).filter((name) => name.endsWith(".md"));
  let count = 0;
  for (const page of ["README.md", ...docs.map((name) => `docs/${name}`)]) {
    for (const [, code] of readFileSync(new URL(page, root), "utf8").matchAll(/^```js\n(.*?)^```/gms)) {
      // An example with a hero leaves it standing on the floor.
      const check = code.includes("hero.step") ? `if (!hero.isGrounded) throw new Error("${page}: the hero fell");` : "";
      const path = join(project, `example-${count++}.js`);
      writeFileSync(path, code + check);
      log.mock.resetCalls();
      await import(pathToFileURL(path));

      // The comment after a `console.log` says what it prints.
      const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, text]) => text);
      const printed = log.mock.calls.map((call) => call.arguments.map((value) => JSON.stringify(value)).join(" "));
      assert.deepEqual(printed.map((text) => text.replaceAll(",", ", ")), promised, page);
    }
  }
  assert.ok(count >= 2);
});

test("the tile under an outline is the true one, and not its stand-in", () => {
  const { grid } = readLevel("; shape H solid rect 0 4 32 28\n.H.x\n####");
  grid.addOutline([[64, 0], [128, 0], [128, 32], [64, 32]], true);
  assert.deepEqual([0, 1, 2, 3].map((column) => grid.tile([column, 0])), ["empty", "empty", "empty", "death"]);
  assert.equal(grid.castRay([48, -10], [0, 40]).point[1], 4);
});

test("a level comes with the files that it needs, and its rules file", async () => {
  for (const base of [root, site]) {
    const { grid } = await loadLevel(new URL("crates/editor/tests/samples/amended.tmx", base));
    assert.equal(grid.tile([0, 0]), "one-way");
    const hills = await loadLevel(new URL("conformance/shapes/hills.tmx", base), { shapesFromPixels: true });
    assert.deepEqual(hills.warnings, []);
    const { entities } = await loadLevel(new URL("examples/keep/assets/keep.ldtk", base), { stitch: true });
    const lift = entities.find(({ name }) => name === "Lift");
    assert.deepEqual(lift.properties, { speed: 1, route: lift.path });
    await assert.rejects(loadLevel(new URL("nowhere.tmx", base)), /nowhere.tmx: there is no such file/);
  }
  const { grid } = readLevel("\ufeff1,2,3\r\n", { solid: [1, 3], tileSize: [16, 8] });
  assert.deepEqual([grid.tile([1, 0]), grid.tile([2, 0]), grid.tileSize], ["empty", "solid", [16, 8]]);
});

test("boxes and characters move", () => {
  const level = readLevel(CORRIDOR);
  const { position, onFloor, sensors } = level.grid.move(box(112, 48), [-70, 100]);
  assert.deepEqual([position, onFloor, sensors], [[42, 86], true, ["death"]]);
  assert.deepEqual(level.grid.move(box(150, 76), [0, 20], { bounce: 1 }).velocity, [0, -20]);
  const ledge = level.grid.addOutline([[100, 64], [200, 64]], false);
  assert.equal(level.grid.castRay([150, 48], [0, 64]).outline, ledge);
  level.grid.removeOutline(ledge);
  assert.deepEqual(new Walker(box(150, 50)).step(level.grid, [10, -50]).contacts[0].normal, [0, 1]);

  const [bodies, hero] = [new Bodies(), new Platformer([150, 50], [32, 32])];
  const lift = bodies.add({ role: "fixed", box: { center: [150, 80], size: [64, 8] } });
  const own = bodies.add({ role: "actor", box: hero.box });
  for (let tick = 0; tick < 30; tick++) hero.stepAmong(level.grid, bodies, own, {});
  assert.deepEqual(bodies.drive(level.grid, [[lift, [5, 0]]]), []);
  assert.equal(hero.stepAmong(level.grid, bodies, own, {}).ground.body, lift);
  assert.equal(hero.box.center[0], 155);
});

test("bad input is named, and leaves all usable", () => {
  const [{ grid }, bodies] = [readLevel(CORRIDOR), new Bodies()];
  const cases = [
    [() => readLevel(new Uint8Array([0, 1, 2, 255])), /format|level/],
    [() => readLevel(7), /Uint8Array/],
    [() => readLevel(CORRIDOR, { colour: 1 }), /no option "colour"/],
    [() => grid.move(box(NaN, 0), [0, 0]), /coordinate.*NaN/],
    [() => grid.move([1, 2], [0, 0]), /center, size/],
    [() => grid.move(box(0, 0), undefined), /\[x, y\]/],
    [() => grid.move(box(0, 0), [0, 0], "glide"), /glide/],
    [() => grid.setTile([99, 0], "solid"), /99/],
    [() => grid.setTile([1, 1], 7), /string/],
    [() => new Grid([-1, 1], [8, 8]), /columns, rows/],
    [() => new Classic(new Grid([1, 1], [8, 8])), /32/],
    [() => new Classic({}), /Grid/],
    [() => new TeeWorld().tee(3), /no tee 3/],
    [() => bodies.move(grid, 3n, [0, 0]), /no body 3/],
    [() => bodies.add({ role: "ghost", box: box(0, 0) }), /ghost/],
  ];
  for (const [call, words] of cases) assert.throws(call, words);
  const id = bodies.add({ role: "actor", box: box(150, 50) });
  assert.ok(bodies.move(grid, id, [0, 99]).onFloor);
});
