import { makeCase } from "../../../office/formats/case.js";
import { parseCase } from "../../../office/formats/level/text-level.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeCase(parseCase(text)));
