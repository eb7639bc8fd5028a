import { defineConfig } from "vitest/config";

/** For `.ci/classroom`. */
export default defineConfig({
  test: { include: ["test/classroom/whole-class.ts"], testTimeout: 240_000 },
});
