import { testPurgeFaults } from "./fault-sweep.js";

// A sample: the slow tier tries every operation.
testPurgeFaults(67);
