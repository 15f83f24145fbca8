// One headless browser for a file of tests.

import { execFileSync } from "node:child_process";
import { after } from "node:test";

import { chromium } from "playwright-core";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const args = [
  // It looks up no name, so it reaches nothing but the tests' own server.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--disable-quic",
  // WebGL with no graphics card.
  "--use-angle=swiftshader",
];
export const browser = await chromium.launch({ executablePath, args });
after(() => browser.close());
