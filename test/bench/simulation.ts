import { simulate } from "../sharing/simulation.js";
import { inProject } from "./stores.js";

const SCHEDULES = 500;

export async function simulation() {
  for (let seed = 1; seed <= SCHEDULES; seed++) {
    await inProject((project) => simulate(project, seed)).catch((cause) => {
      throw new Error(`Schedule ${seed} failed.`, { cause });
    });
  }
  console.log(`\n${SCHEDULES} schedules of three clones converged.`);
}
