import { defineConfig } from "vitest/config";

/** These tests need an installed copy, so `.ci/package` runs them and `npm test` does not. */
export default defineConfig({
  test: { include: ["test/package/installed.ts"], testTimeout: 120_000 },
});
