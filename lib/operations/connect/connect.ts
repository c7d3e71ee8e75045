import { LerimError, messageOf, usageError } from "../../model/error.js";
import { hint, hintText, suggest } from "../../model/hint.js";
import { errorCode } from "../../storage/files.js";
import type { Session } from "../core/session.js";
import { type Agent, pathOf, type Registration } from "./agent.js";
import { claudeCode } from "./agents/claude-code.js";
import { codex } from "./agents/codex.js";
import { cursor } from "./agents/cursor.js";
import { gemini } from "./agents/gemini.js";
import { opencode } from "./agents/opencode.js";
import { isInstalled, isOnPath } from "./installed.js";
import { json } from "./json-settings.js";
import { type Format, type Presence, type Setting, SettingsFault } from "./setting.js";
import { type Rewrite, readSettings, type SettingsFile, writeSettings } from "./settings-file.js";

const AGENTS: readonly Agent[] = [claudeCode, codex, gemini, cursor, opencode];

export interface ConnectOptions {
  /** Report the changes without making them. */
  dryRun?: boolean;
}

export interface SettingsChange {
  path: string;
  change: "created" | "updated" | "deleted" | "unchanged";
  /** What was added, upgraded or removed. */
  entries: string[];
  /** The user's own versions of lerim's entries, which were left as they are. */
  customised: string[];
}

export interface Connection {
  agent: string;
  title: string;
  scope: "project" | "global";
  dryRun: boolean;
  files: SettingsChange[];
  /** What the user must still do. */
  steps: string[];
}

export type ConnectionState = "connected" | "partial" | "none" | "unreadable";

export interface AgentStatus {
  agent: string;
  title: string;
  installed: boolean;
  /** Null outside a project. */
  project: ConnectionState | null;
  global: ConnectionState;
}

/** A settings file, and how each of lerim's entries stands in it. */
interface Survey {
  file: SettingsFile;
  format: Format;
  found: Found[];
}

interface Found {
  setting: Setting;
  /** `outdated`: as an earlier lerim wrote it. */
  presence: Presence | "outdated";
}

function agentNamed(name: string): Agent {
  const agent = AGENTS.find((known) => [known.name, ...(known.aliases ?? [])].includes(name.toLowerCase()));
  if (agent) return agent;
  throw usageError(`No agent is named "${name}".`, `Choose one of: ${AGENTS.map((known) => known.name).join(", ")}.`);
}

function projectOf(session: Session): string | null {
  return session.projectLocation ? session.worktree : null;
}

/** The setting as the file has it. */
function asWritten({ setting, presence }: Found): Setting {
  return presence === "outdated" ? { ...setting, value: setting.earlier ?? setting.value } : setting;
}

function find(format: Format, text: string, setting: Setting): Found {
  const presence = format.presence(text, setting);
  const outdated: Found = { setting, presence: "outdated" };
  const isOutdated = presence === "customised" && format.presence(text, asWritten(outdated)) === "standard";
  return isOutdated ? outdated : { setting, presence };
}

/** Runs `use` on each of an agent's files, and names the file in any fault. */
function withSurveys<T>(registrations: Registration[], inProject: boolean, use: (survey: Survey) => T): T[] {
  return registrations.map((registration) => {
    try {
      const file = readSettings(registration, inProject);
      const { format = json, entries } = registration;
      const found = entries.map((setting) => find(format, file.text ?? "", setting));
      return use({ file, format, found });
    } catch (error) {
      throw error instanceof SettingsFault ? error.in(pathOf(registration)) : error;
    }
  });
}

function entriesThatAre(wanted: Found["presence"][], { found }: Survey): Found[] {
  return found.filter(({ presence }) => wanted.includes(presence));
}

type Edit = (survey: Survey) => { entries: Found[]; text: string | null };

const bringUpToDate: Edit = (survey) => {
  const { file, format } = survey;
  const entries = entriesThatAre(["absent", "outdated"], survey);
  const write = (text: string | null, entry: Found): string => {
    if (text === null || entry.presence === "absent") return format.add(text, entry.setting);
    const old = asWritten(entry);
    return format.replace?.(text, old, entry.setting.value) ?? format.add(format.remove(text, old), entry.setting);
  };
  return { entries, text: entries.reduce(write, file.text) };
};

const removeStandard: Edit = (survey) => {
  const { file, format } = survey;
  const entries = entriesThatAre(["standard", "outdated"], survey);
  const text = entries.reduceRight((rest, entry) => rest && format.remove(rest, asWritten(entry)), file.text);
  return { entries, text: text ?? (file.linked ? format.blank : null) };
};

/** Plans the edit of every file before it writes any, so that a refusal changes nothing. */
function editSettings(session: Session, agent: Agent, edit: Edit, { dryRun = false }: ConnectOptions): Connection {
  const worktree = projectOf(session);
  const rewrites: Rewrite[] = [];
  const files = withSurveys(agent.files(session.environment, worktree), !!worktree, (survey): SettingsChange => {
    const { file } = survey;
    const { entries, text } = edit(survey);
    if (entries.length) rewrites.push({ file, text });
    return {
      path: pathOf(file.place),
      change: !entries.length ? "unchanged" : file.text === null ? "created" : text === null ? "deleted" : "updated",
      entries: entries.map(({ setting }) => setting.label),
      customised: entriesThatAre(["customised"], survey).map(({ setting }) => setting.label),
    };
  });
  if (!dryRun) writeSettings(rewrites);
  const steps = rewrites.length ? [`Restart ${agent.title} if it is running.`] : [];
  return { agent: agent.name, title: agent.title, scope: worktree ? "project" : "global", dryRun, files, steps };
}

/**
 * Registers lerim's hooks and MCP server in the project's settings or, outside one, in the user's.
 * It upgrades what an earlier lerim wrote.
 */
export function connect(session: Session, name: string, options: ConnectOptions = {}): Connection {
  const agent = agentNamed(name);
  const connection = editSettings(session, agent, bringUpToDate, options);
  const install = isOnPath(session.environment, "lerim") ? [] : [`Put lerim on PATH: ${agent.title} runs it by name.`];
  return { ...connection, steps: [...install, ...connection.steps, ...agent.steps(connection.scope === "project")] };
}

/** Removes what `connect` adds. A setting that the user changed stays. */
export function disconnect(session: Session, name: string, options: ConnectOptions = {}): Connection {
  const agent = agentNamed(name);
  const connection = editSettings(session, agent, removeStandard, options);
  if (connection.scope === "project" && ["connected", "partial"].includes(stateOf(session, agent, null)))
    connection.steps.push(
      hintText(hint`Your own settings still connect it; run ${suggest("disconnect", [agent.name], { global: true })}.`),
    );
  return connection;
}

function stateOf({ environment }: Session, agent: Agent, worktree: string | null): ConnectionState {
  try {
    const found = withSurveys(agent.files(environment, worktree), !!worktree, (survey) => survey.found).flat();
    const missing = found.filter(({ presence }) => presence === "absent").length;
    if (missing === found.length) return "none";
    return missing || found.some(({ presence }) => presence === "outdated") ? "partial" : "connected";
  } catch (error) {
    if (!(error instanceof LerimError) && errorCode(error) !== "EACCES") throw error;
    environment.note(messageOf(error));
    return "unreadable";
  }
}

/** Every agent that lerim can connect. A file that cannot be read is named in a note, and does not hide the rest. */
export function listAgents(session: Session): AgentStatus[] {
  const worktree = projectOf(session);
  return AGENTS.map((agent) => ({
    agent: agent.name,
    title: agent.title,
    installed: isInstalled(session.environment, agent),
    project: worktree ? stateOf(session, agent, worktree) : null,
    global: stateOf(session, agent, null),
  }));
}
