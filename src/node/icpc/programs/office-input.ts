import { makeCase, parseCase } from "../../../office/formats/case.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeCase(parseCase(text)));
