import { expose } from "comlink";
import { LocalMazeEngine } from "./maze-engine.js";

expose(new LocalMazeEngine());
