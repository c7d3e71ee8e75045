export { lifetime } from "../../storage/digest/lifetime.js";
