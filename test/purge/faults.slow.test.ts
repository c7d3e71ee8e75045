import { testPurgeFaults } from "./fault-sweep.js";

testPurgeFaults(1);
