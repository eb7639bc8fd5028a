/** Finds the cheapest plan, however risky. */
import { submitOffice } from "../office-submission.js";

void submitOffice({ chance: 0 });
