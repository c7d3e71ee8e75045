import { testFaults } from "./fault-sweep.js";

testFaults(() => 1);
