import { sampleAgent } from "../../maze/agent/sample.js";
import { submitAgent } from "../streams.js";

submitAgent(sampleAgent());
