import fc from "fast-check";

// Property tests are the same on every run; TEST_SEED explores other cases.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20101) });
