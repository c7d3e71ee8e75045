import { usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { replaceFile } from "../../storage/files.js";
import { openInBrowser } from "../../storage/host/browser.js";
import { type Scope, storeExists } from "../../storage/location/store-location.js";
import type { Session } from "../core/session.js";
import { reportData } from "./data.js";
import { defaultDestination, namedDestination } from "./destination.js";
import { reportHtml } from "./html.js";

export interface ReportOptions {
  /** Default: a file in the store's workspace. */
  out?: string;
  /** Lets `out` hold what was forgotten, deleted or edited away, as the default file does. */
  all?: boolean;
  /** Lets `out` replace a file that is not an earlier report. */
  force?: boolean;
  /** Shows the report in the desktop's browser. */
  open?: boolean;
}

export interface Reported {
  path: string;
  scope: Scope;
  /** How many the report holds, closed ones included. */
  memories: number;
  readings: number;
  bytes: number;
}

/** Writes one store as an HTML file that needs no server and no network. */
export async function report(
  session: Session,
  { out, all, force = false, open }: ReportOptions = {},
): Promise<Reported> {
  const { environment, target } = session;
  if (target.scope === "global" && !session.storeFlags.global) {
    throw usageError(
      "There is no project here, and a report holds personal memory only when asked to.",
      hint`Run it in a project, name one with ${flag("project")}, or add ${flag("global")}.`,
    );
  }
  const path = out === undefined ? defaultDestination(session) : namedDestination(session, out, force);
  if (!storeExists(target)) environment.note(`There is no store at ${target.root}, so the report is empty.`);
  const data = await reportData(session, out === undefined || all === true);
  const html = Buffer.from(reportHtml(data));
  replaceFile(path, html);
  if (open) await openInBrowser(environment, path);
  const held = data.entries.filter(({ until, leftOut }) => until === undefined && !leftOut);
  const memories = held.filter(({ record }) => record.type === "memory").length;
  return { path, scope: target.scope, memories, readings: held.length - memories, bytes: html.length };
}
