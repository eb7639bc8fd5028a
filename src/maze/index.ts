export { InputError } from "../base/errors.js";
