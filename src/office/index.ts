export { InputError } from "../base/errors.js";
export { type Frontier, frontier } from "./frontier.js";
export type { CaseInput } from "./rules/case.js";
export type { PricedPlan, Progress, Solution, Status } from "./solution.js";
export { solve, solveAsync, type SolveOptions } from "./solve.js";
export type { Verdict } from "./verify/verdict.js";
export { verify, type VerifyOptions } from "./verify/verify.js";
