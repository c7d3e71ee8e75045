import { join } from "node:path";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { masked } from "./present.js";

export interface Unreadable {
  path: string;
  line: number;
  message: string;
}

export function problemsIn(snapshot: Snapshot): Unreadable[] {
  return snapshot.problems().map(({ path, line, message }) => ({
    path: masked(join(snapshot.location.root, path)),
    line,
    message: masked(message),
  }));
}
