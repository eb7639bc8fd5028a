/** The library `getaway/maze`. */
export { InputError } from "../base/errors.js";
export type { Agent, AgentView } from "./protocol/agent.js";
export type { Briefing } from "./protocol/briefing.js";
export type { Direction } from "./protocol/direction.js";
export type { Reply } from "./protocol/reply.js";
export type { Ray, Sight } from "./protocol/sight.js";
export type { Style } from "./protocol/style.js";
export type { Layout } from "./rules/layouts/layout.js";
export type { Parameters as MazeParameters } from "./rules/parameters.js";
export * from "./api/library.js";
