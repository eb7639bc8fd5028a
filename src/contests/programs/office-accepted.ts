import { submitOffice } from "../office-submission.js";

void submitOffice();
