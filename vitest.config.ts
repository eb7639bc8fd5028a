import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Extra certificates double the time that Node takes to start, and no test makes a TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // One more than the cores, as many tests only wait for a subprocess or a timer.
    maxWorkers: availableParallelism() + 1,
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
