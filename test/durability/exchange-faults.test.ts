import { testExchangeFaults } from "./exchange-sweep.js";

// A sample, with one kind of fault for each exchange: the slow tier tries every kind at every operation.
testExchangeFaults(
  (mode) => (mode === "kill-git" ? 19 : 97),
  (exchange, mode) => exchange % 4 === mode,
);
