import { spawn } from "node:child_process";
import { once } from "node:events";
import { messageOf } from "../../model/error.js";
import type { Environment } from "../location/environment.js";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

/** Hands an absolute path to the desktop's opener, without a shell, and does not wait. A missing opener is a note. */
export async function openInBrowser({ variables, note }: Environment, path: string): Promise<void> {
  const opener = OPENERS[process.platform] ?? "xdg-open";
  const child = spawn(opener, [path], { env: variables, detached: true, stdio: "ignore" });
  child.unref();
  await once(child, "spawn").catch((error) => note(`Open the file by hand: ${messageOf(error)}.`));
}
