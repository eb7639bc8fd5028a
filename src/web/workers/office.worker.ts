import { expose } from "comlink";
import { LocalOfficeEngine } from "./office-engine.js";

expose(new LocalOfficeEngine());
