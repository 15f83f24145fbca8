// Packs the package, installs it outside the checkout, and serves that beside the checkout.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

export const root = new URL("../../../", import.meta.url);
export const project = mkdtempSync(join(tmpdir(), "tilehit-"));

const own = fileURLToPath(new URL("..", import.meta.url));
const npm = (cwd, ...words) => execFileSync("npm", [...words, "--silent"], { cwd, encoding: "utf8" }).trim();
const packed = npm(own, "pack", "--pack-destination", project);
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
writeFileSync(join(project, "user.js"), 'export * from "tilehit";');
npm(project, "install", "--offline", "--no-audit", `./${packed}`);
const installed = join(project, "node_modules/tilehit");
for (const folder of ["example", "tests"]) cpSync(join(own, folder), join(installed, folder), { recursive: true });

const [first, second] = [installed, fileURLToPath(root)].map((folder) => sirv(folder, { dev: true }));
const server = createServer((request, response) => first(request, response, () => second(request, response)));
await once(server.listen(0, "127.0.0.1"), "listening");
export const site = `http://127.0.0.1:${server.address().port}/`;

after(() => {
  server.close().closeAllConnections();
  rmSync(project, { recursive: true });
});
