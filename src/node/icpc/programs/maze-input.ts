import { makeContestCase, parseContestCase } from "../../../maze/judging/contest.js";
import { validateInput } from "../validator.js";

validateInput((text) => makeContestCase(parseContestCase(text)));
