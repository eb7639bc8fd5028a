export { InputError } from "../base/errors.js";
export { type Frontier, frontier } from "./frontier.js";
export type { SolveOptions, VerifyOptions } from "./options.js";
export type { CaseInput } from "./formats/case.js";
export type { PricedPlan, Progress, Solution, Status } from "./solution.js";
export { solve, solveAsync } from "./solve.js";
export type { Verdict } from "./verify/verdict.js";
export { verify } from "./verify/verify.js";
