import { testWholeStoreFaults } from "./whole-store-sweep.js";

testWholeStoreFaults(() => 1);
