// Jump the spikes, and ride the lift to the flag.

import { Bodies, Platformer, loadLevel } from "tilehit";

const STEP_MS = 1000 / 60;
const TILE = 32;
/** @type {Record<string, [string, number[]]>} Each kind's colour, and its corners in a cell. */
const LOOKS = {
  solid: ["#5b6078", [0, 0, 1, 0, 1, 1, 0, 1]],
  "one-way": ["#e0b040", [0, 0, 1, 0, 1, 0.2, 0, 0.2]],
  death: ["#e05050", [0, 1, 0.5, 0.2, 1, 1]],
  "slope-bottom-right": ["#5b6078", [0, 1, 1, 0, 1, 1]],
  "slope-bottom-left": ["#5b6078", [0, 0, 1, 1, 0, 1]],
};

const { grid, spawns } = await loadLevel(new URL("level.txt", import.meta.url));
const hero = new Platformer(spawns[0], grid.tileSize);
const bodies = new Bodies();
const own = bodies.add({ role: "actor", box: hero.box });
const crate = bodies.add({ role: "pushable", box: { center: [200, 304], size: [32, 32] } });
const lift = bodies.add({ role: "fixed", kind: "one-way", box: { center: [720, 304], size: [80, 12] } });
const flag = bodies.add({ role: "trigger", box: { center: [900, 104], size: [12, 48] } });

const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

/** @param {number} tick */
function step(tick) {
  /** @param {string[]} codes */
  const axis = (...codes) => Number(codes.some((code) => held.has(code)));
  const direction = axis("ArrowRight", "KeyD") - axis("ArrowLeft", "KeyA");
  bodies.drive(grid, [[lift, [0, tick % 340 < 170 ? -1 : 1]]]);
  bodies.move(grid, crate, [0, 6]);
  const { events } = hero.stepAmong(grid, bodies, own, { direction, jump: held.has("Space") });
  if (events.includes("touched-death")) {
    hero.teleport(spawns[0]);
    status.value = "Ouch. Try again.";
  }
  if (bodies.triggerEvents().some(({ body }) => body === own)) status.value = "You made it!";
}

function draw() {
  context.reset();
  const [columns, rows] = grid.size;
  for (let index = 0; index < columns * rows; index++) {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const [color, corners] = LOOKS[grid.tile([column, row])] ?? ["", []];
    context.beginPath();
    for (let at = 0; at < corners.length; at += 2) {
      context.lineTo((column + corners[at]) * TILE, (row + corners[at + 1]) * TILE);
    }
    context.fillStyle = color;
    context.fill();
  }
  const colors = new Map([[crate, "#b5814e"], [lift, "#b9a0f5"], [flag, "#58d68d"], [own, "#ffe0a8"]]);
  for (const [id, color] of colors) {
    const { center, size } = bodies.box(id);
    context.fillStyle = color;
    context.fillRect(center[0] - size[0] / 2, center[1] - size[1] / 2, ...size);
  }
}

let [ticks, steppedTo] = [0, performance.now()];
/** @param {number} now */
function frame(now) {
  // After a pause it goes on from there, and doesn't catch up.
  steppedTo = Math.max(steppedTo, now - 10 * STEP_MS);
  for (; steppedTo < now; steppedTo += STEP_MS) step(ticks++);
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
