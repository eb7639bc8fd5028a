import { makeCase, parseCase } from "../../../office/rules/case.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeCase(parseCase(text)));
