import { defineConfig } from "vitest/config";
import usual from "../vitest.config.js";

/** For `.ci/slow`. */
export default defineConfig({
  test: { ...usual.test, include: ["test/**/*.slow.ts"], testTimeout: 240_000 },
});
