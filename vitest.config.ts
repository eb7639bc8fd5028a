import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

// Extra certificates double the time that Node takes to start, and no test makes a TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS;
// Or the levels that are meant to fail would be annotated.
delete process.env.GITHUB_ACTIONS;

/** Without earlier timings Vitest starts the smallest files last, but these small ones take long. */
const LONG = /\/(golf|belief|properties)\.test\.ts$/;

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = (file: TestSpecification): number => (LONG.test(file.moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // One more than the cores, as many tests only wait for a subprocess or a timer.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongFirst },
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
