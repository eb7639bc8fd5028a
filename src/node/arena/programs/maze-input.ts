import { makeContestCase, parseContestCase } from "../../../maze/session/contest.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeContestCase(parseContestCase(text)));
