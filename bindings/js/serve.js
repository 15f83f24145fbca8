// Serves the example and the built package to this machine alone.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

const files = sirv(fileURLToPath(new URL("..", import.meta.url)), { dev: true });
createServer(files).listen(8080, "127.0.0.1", () => console.log("http://127.0.0.1:8080/example/"));
