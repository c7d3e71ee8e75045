import { testExchangeFaults } from "./exchange-sweep.js";

// A sample: the slow tier tries every operation.
testExchangeFaults((mode) => (mode === "kill-git" ? 19 : 89));
