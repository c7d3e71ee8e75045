import { testWholeStoreFaults } from "./whole-store-sweep.js";

// A sample: the slow tier tries every operation.
testWholeStoreFaults((name) => (name === "reset" ? 197 : 53));
