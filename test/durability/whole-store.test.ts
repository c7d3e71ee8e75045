import { testWholeStoreFaults } from "./whole-store-sweep.js";

// A sample: the slow tier tries every operation.
testWholeStoreFaults(67);
