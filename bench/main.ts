/** `npm run bench [PART...]` runs the named parts, or all. See bench/README.md. */
import { parseArgs } from "node:util";
import { benchGymnasium } from "./maze/gymnasium.js";
import { benchMaze, benchSandbox } from "./maze/index.js";
import { contend } from "./levels/contender.js";
import { benchFeatures, callFeature } from "./levels/features.js";
import { benchHard } from "./levels/hard.js";
import { benchLevels } from "./levels/levels.js";
import { benchLimits } from "./levels/limits.js";
import { benchPlatformers } from "./levels/platformers.js";
import { benchRooms } from "./levels/rooms.js";
import { benchSeeds } from "./levels/seeds.js";
import { benchTier, TIERS } from "./levels/tiers.js";
import { benchWorlds } from "./levels/worlds.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    call: { type: "boolean" },
    contend: { type: "boolean" },
    jobs: { type: "string", default: "1" },
    corpus: { type: "string" },
    "best-known": { type: "string" },
    only: { type: "string", multiple: true },
  },
});

const file = positionals.find((word) => word.endsWith(".jsonl"));
const asked = positionals.filter((word) => word !== file);

const parts = new Map<string, () => unknown>([
  ...TIERS.map((tier) => [tier, () => benchTier(tier)] as const),
  ["hard", () => benchHard({ file, jobs: Number(flags.jobs), only: flags.only })],
  ["seeds", benchSeeds],
  ["limits", benchLimits],
  [
    "levels",
    () => benchLevels({ ...flags, jobs: Number(flags.jobs), bestKnown: flags["best-known"] }),
  ],
  ["rooms", benchRooms],
  ["worlds", benchWorlds],
  ["platformers", benchPlatformers],
  ["features", () => benchFeatures(flags.only)],
  ["maze", benchMaze],
  ["gymnasium", benchGymnasium],
  ["sandbox", benchSandbox],
]);

const stranger = asked.find((name) => !parts.has(name));
if (flags.contend) {
  contend(asked[0], asked[1]);
} else if (flags.call) {
  await callFeature(asked);
} else if (stranger !== undefined) {
  console.error(`no part "${stranger}"; the parts are ${[...parts.keys()].join(", ")}`);
  process.exitCode = 2;
} else {
  for (const [name, run] of parts) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    console.log(`\n## ${name}\n`);
    await run();
  }
}
