import { BUNDLED_AGENTS } from "../../maze/agent/bundled.js";
import { submitAgent } from "../streams.js";

submitAgent(BUNDLED_AGENTS.escape2());
