// Runs in Node and in the browser. `folder` is the URL of `conformance/classic`.

/** Returns how many answers it has compared, and the lines of those that differ. */
export async function compareRecorded(tilehit, folder) {
  const linesOf = async (name) => (await (await fetch(new URL(name, folder))).text()).split("\n");
  const numbers = (text) => text.trim().split(/\s+/).map((word) => Math.fround(Number(word)));
  const wrong = [];
  let count = 0;
  const compare = (line, ours, recorded) => {
    count++;
    if (!recorded.every((number, index) => Object.is(number, ours[index]))) wrong.push(`${line}, not ${ours}`);
  };

  for (const name of ["arena", "noise", "open", "wide"]) {
    const { grid } = await tilehit.loadLevel(new URL(`${name}.txt`, folder));
    for (const rules of ["0.6", "0.7"]) {
      const walls = new tilehit.Classic(grid, rules);
      const queries = {
        point: (x, y) => [walls.collisionAt([x, y])],
        box: (x, y, ...size) => [Number(walls.testBox({ center: [x, y], size }))],
        line: (x, y, ...to) => Object.values(walls.intersectLine([x, y], to) ?? [0, to, to]),
        "move-point": (x, y, dx, dy, elasticity) => Object.values(walls.movePoint([x, y], [dx, dy], elasticity)),
        "move-box": (x, y, dx, dy, width, height, elasticity) =>
          Object.values(walls.moveBox({ center: [x, y], size: [width, height] }, [dx, dy], elasticity)),
      };
      for (const line of await linesOf(`${name}-${rules}.cases`)) {
        const [, kind, question, answer] = line.match(/^(\S+)(.*)=>(.*)/) ?? [];
        if (kind) compare(line, queries[kind](...numbers(question)).flat().map(Number), numbers(answer));
      }
    }
  }

  const { grid } = await tilehit.loadLevel(new URL("arena.txt", folder));
  const inputs = (await linesOf("arena-1.replay")).filter((line) => line.startsWith("input"));
  const keys = new Map(inputs.map((line) => numbers(line.slice("input".length))).map(([tick, , ...rest]) => [tick, rest]));
  const world = new tilehit.TeeWorld();
  const id = world.add([80, 400]);
  for (const line of (await linesOf("arena-1.trace")).filter(Boolean)) {
    const [tick, , ...recorded] = numbers(line);
    if (keys.has(tick)) {
      const [direction, jump, hook, ...aim] = keys.get(tick);
      world.setKeys(id, { direction, jump: jump === 1, hook: hook === 1, aim });
    }
    world.tick(grid);
    const { position, velocity, hookState } = world.tee(id);
    compare(line, [...position, ...velocity.map((speed) => speed * 256), hookState], recorded.slice(0, 5));
  }
  return { count, wrong };
}
