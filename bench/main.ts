/** `npm run bench [PART...]` runs the named parts, or all. See docs/performance.md. */
import { benchMaze } from "./maze/index.js";
import { contend } from "./office/contender.js";
import { benchLimits } from "./office/limits.js";
import { benchSeeds } from "./office/seeds.js";
import { benchTier, TIERS } from "./office/tiers.js";

const parts = new Map<string, () => unknown>([
  ...TIERS.map((tier) => [tier, () => benchTier(tier)] as const),
  ["seeds", benchSeeds],
  ["limits", benchLimits],
  ["maze", benchMaze],
]);

const asked = process.argv.slice(2);
const stranger = asked.find((name) => !parts.has(name));
if (asked[0] === "--contend") {
  contend(asked[1], asked[2]);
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
