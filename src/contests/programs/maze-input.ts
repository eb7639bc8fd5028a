import { makeContestCase, parseContestCase } from "../../maze/formats/contest-case.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeContestCase(parseContestCase(text)));
