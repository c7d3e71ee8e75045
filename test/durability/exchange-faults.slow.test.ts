import { testExchangeFaults } from "./exchange-sweep.js";

testExchangeFaults(() => 1);
