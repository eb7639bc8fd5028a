/** The library `getaway/maze`. */
export { InputError } from "../base/errors.js";
export { bundledAgent } from "./agent/bundled.js";
export { type Agent, agentOf, type AgentView, type Player } from "./protocol/agent.js";
export type { Briefing } from "./protocol/briefing.js";
export type { Direction } from "./protocol/direction.js";
export { makeReply, parseReply, type Reply } from "./protocol/reply.js";
export { makeSight, parseSight, type Ray, type Sight } from "./protocol/sight.js";
export type { Style } from "./protocol/style.js";
export { type Game, look } from "./rules/game.js";
export type { Parameters } from "./rules/parameters.js";
export { picture } from "./rules/picture.js";
export { parametersFor } from "./rules/sets.js";
export { play, reset, step } from "./session/library.js";
export type { Played } from "./session/match.js";
