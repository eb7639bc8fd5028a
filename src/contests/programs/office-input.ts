import { makeCase } from "../../levels/formats/case.js";
import { parseCase } from "../../levels/formats/level/text-level.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeCase(parseCase(text)));
