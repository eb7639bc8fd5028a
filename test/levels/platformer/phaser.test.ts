/** Holds the model against a real engine: Phaser's Arcade physics plays the jumps of our plans. */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { check, legalActions, loadLevel, route, step } from "../../../src/levels/index.js";
import { jsonLines } from "../support.js";
import { readCases } from "../search/support.js";

// The package as a whole needs a browser.
const require = createRequire(import.meta.url);
const arcade = join(dirname(require.resolve("phaser/package.json")), "src/physics/arcade");
const [World, Body, StaticBody] = ["World", "Body", "StaticBody"].map((it) =>
  require(join(arcade, it)),
);

const MARGIN = 5;

function numbersOf(rules) {
  const read = (key) => new RegExp(`^${key}: (.*)`, "m").exec(rules)[1].split(" x ").map(Number);
  const [[cell], [width, height], [gravity], [run], [jump], [fall]] = [
    "cell",
    "body",
    "gravity",
    "run",
    "jump",
    "fall",
  ].map(read);
  return { cell, width, height, gravity, run, jump, fall };
}

/** Jumps from the arc's start, and steers toward its x in each frame. Returns where the feet come to rest, in cells. */
function play(rows, { cell, width, height, gravity, run, jump, fall }, arc) {
  const size = { width: rows[0].length * cell, height: rows.length * cell };
  const bounds = { checkCollision: { up: false, down: false }, overlapBias: cell };
  const world = new World({ sys: { scale: size } }, { gravity: { y: gravity }, ...bounds });
  const symbolAt = (x, y) => rows[y]?.[x];
  const blocks = rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => {
      if (!"#-".includes(symbol)) return [];
      const block = new StaticBody(world, {
        x: x * cell,
        y: y * cell,
        originX: 0,
        originY: 0,
        displayWidth: cell,
        displayHeight: cell,
      });
      // As in a tile map, a face between two solid cells stops nothing.
      const isFace = (dx, dy) => symbol === "#" && symbolAt(x + dx, y + dy) !== "#";
      Object.assign(block.checkCollision, {
        up: symbolAt(x, y - 1) !== "#",
        down: isFace(0, 1),
        left: isFace(-1, 0),
        right: isFace(1, 0),
      });
      return block;
    }),
  );
  const body = new Body(world);
  const leftOf = ({ x }) => (x + 0.5) * cell - width / 2;
  body.setSize(width, height, false);
  body.position.set(leftOf(arc[0]), (arc[0].y + 1) * cell - height);
  body.collideWorldBounds = true;
  body.velocity.y = -jump;
  for (let frame = 1; body.y < size.height; frame++) {
    body.velocity.x = Math.max(
      -run,
      Math.min(run, 60 * (leftOf(arc[frame] ?? arc.at(-1)) - body.x)),
    );
    body.maxVelocity.y = body.velocity.y < 0 ? Infinity : fall;
    body.resetFlags();
    body.update(1 / 60);
    const wasAbove = (block) => body.prev.y + height <= block.y + 1e-6;
    for (const block of blocks)
      if (
        block.checkCollision.down ||
        block.checkCollision.left ||
        block.checkCollision.right ||
        wasAbove(block)
      )
        world.separate(body, block);
    const spans = (from, length) => [
      Math.floor(from / cell + 1e-6),
      Math.ceil((from + length) / cell - 1e-6),
    ];
    if (
      rows
        .slice(...spans(body.y, height).map((it) => Math.max(0, it)))
        .some((row) => row.slice(...spans(body.x, width)).includes("^"))
    )
      break;
    if (body.touching.down)
      return { x: (body.x + width / 2) / cell - 0.5, y: (body.y + height) / cell - 1, frame };
  }
  return "dead";
}

test("Phaser lands each jump of our plans where we say", () => {
  const [ours, theirs] = [[], []];
  for (const { rules: given, level } of jsonLines(readCases("platformer.jsonl"))) {
    // The listed jump is at the edge of what will do.
    const rules = given
      .replace(/^(short hops|air jumps).*\n/gm, "")
      .replace(/^jump: (.*)/m, (_, it) => `jump: ${1.15 * it}`);
    const weak = rules.replace(
      /^(run|jump): (.*)/gm,
      (_, key, it) => `${key}: ${it * (1 - MARGIN / 100)}`,
    );
    const { plan, problems } = check(level, { rules, margin: MARGIN });
    if (!plan || problems.some(({ criterion }) => criterion === "margin")) continue;
    let now = loadLevel(level, { rules });
    for (const name of plan.slice(0, -1)) {
      const [from, to] = route(now, [name]);
      const hasMargin = () =>
        legalActions(
          loadLevel(level.replace("@", "."), { rules: weak, start: [from.x + 1, from.y + 1] }),
        ).some((it) => it.name === name);
      if (name.startsWith("Jump") && from.y >= 0 && hasMargin()) {
        const landed = play(level.trimEnd().split("\n"), numbersOf(rules), to.arc);
        ours.push({
          level,
          name,
          x: expect.closeTo(to.arc.at(-1).x, 0),
          y: expect.closeTo(to.y, 3),
        });
        theirs.push({ level, name, x: landed.x, y: landed.y });
      }
      now = step(now, name);
    }
  }
  expect(theirs).toEqual(ours);
  expect(ours.length).toBeGreaterThanOrEqual(50);
});
