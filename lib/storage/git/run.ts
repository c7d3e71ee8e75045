import { spawn } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import { LerimError } from "../../model/error.js";
import { errorCode } from "../files.js";
import type { Environment, Variables } from "../location/environment.js";
import { hasOwnRepository, projectFolder, type StoreLocation } from "../location/store-location.js";

// What `git rev-parse --local-env-vars` lists, less the user's own configuration, plus those that change how pathspecs match.
const INHERITED = [
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GLOB_PATHSPECS",
  "GIT_GRAFT_FILE",
  "GIT_ICASE_PATHSPECS",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NAMESPACE",
  "GIT_NOGLOB_PATHSPECS",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
];

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "core.fsync=committed,index,reference",
  "core.quotePath=false",
  "core.filesRefLockTimeout=1000",
  "color.ui=false",
  "maintenance.auto=false",
  // Two memories look alike to git, which would take a deletion and an addition for a move.
  "merge.renames=false",
  "log.showSignature=false",
  // A pulled folder can be dressed up as a bare repository whose configuration names commands.
  "safe.bareRepository=explicit",
].flatMap((setting) => ["-c", setting]);

export interface GitOptions {
  /** A number is an open file, which git can read at its own pace while this process is busy. */
  input?: string | Uint8Array | number;
  variables?: Variables;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** The `git` program, run in one folder and ignoring the caller's repository variables, such as GIT_DIR. */
export class Git {
  readonly cwd: string;
  readonly #variables: NodeJS.ProcessEnv;

  constructor(environment: Environment, cwd: string, variables: Variables = {}) {
    this.cwd = cwd;
    this.#variables = { ...environment.variables, GIT_LITERAL_PATHSPECS: "1", LC_ALL: "C", ...variables };
    for (const name of INHERITED) delete this.#variables[name];
  }

  /** Runs git and gives back whatever happened. */
  attempt(args: readonly string[], { input, variables }: GitOptions = {}): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      const child = spawn("git", [...SETTINGS, ...args], {
        cwd: this.cwd,
        env: { ...this.#variables, ...variables },
        stdio: [typeof input === "number" ? input : input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
        windowsHide: true,
      });
      const [stdout, stderr]: Buffer[][] = [[], []];
      child.stdout?.on("data", (chunk) => stdout.push(chunk));
      child.stderr?.on("data", (chunk) => stderr.push(chunk));
      child.on("error", (error) => reject(errorCode(error) === "ENOENT" ? gitMissing() : error));
      child.on("close", (status) =>
        resolve({ status: status ?? 128, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
      );
      // When git stops reading early, its status says why.
      child.stdin?.on("error", () => {});
      child.stdin?.end(input);
    });
  }

  /** Runs git and gives back its output, or throws what it said. */
  async bytes(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    const result = await this.attempt(args, options);
    if (result.status !== 0) throw gitFailure(args, result);
    return result.stdout;
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  /** The items of a command that was given `-z`. */
  async list(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split("\0").filter(Boolean);
  }

  /** The output, or null when git exits with an error. */
  async ask(args: readonly string[]): Promise<string | null> {
    const { status, stdout } = await this.attempt(args);
    return status === 0 ? stdout.toString().replace(/\n$/, "") : null;
  }

  /** Starts git and lets this process end without it. */
  detach(args: readonly string[]): void {
    const options = {
      cwd: this.cwd,
      env: this.#variables,
      stdio: "ignore",
      detached: true,
      windowsHide: true,
    } as const;
    spawn("git", [...SETTINGS, ...args], options)
      .on("error", () => {})
      .unref();
  }
}

function gitMissing(): LerimError {
  return new LerimError("git-missing", "The git program was not found.", { hint: "Install git and put it on PATH." });
}

export function gitFailure(args: readonly string[], { status, stderr }: GitResult): LerimError {
  const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith("-"));
  const said = stderr.split("\n").filter((line) => line.trim() && !line.startsWith("hint:"));
  const verdict = said.findIndex((line) => line.startsWith("fatal:"));
  const cause = said.slice(0, verdict === -1 ? 3 : verdict + 1).join(" ") || `exit ${status}`;
  return new LerimError("git", `git ${command} failed: ${cause}`);
}

/** Git in the store's own repository. Should that be broken, git must not fall through to the project's. */
export function ownGit(location: StoreLocation): Git {
  return new Git(location.environment, location.root, { GIT_CEILING_DIRECTORIES: dirname(location.root) });
}

export function projectGit(location: StoreLocation): Git {
  return new Git(location.environment, projectFolder(location));
}

/** Git wherever the store's history is, and the store's path from where it runs. */
export function historyGit(location: StoreLocation): { git: Git; prefix: string } {
  const own = location.scope === "global" || hasOwnRepository(location);
  return own ? { git: ownGit(location), prefix: "" } : { git: projectGit(location), prefix: ".lerim/" };
}

/** Git in a repository that has no files checked out. */
export class BareGit extends Git {
  override attempt(args: readonly string[], options?: GitOptions): Promise<GitResult> {
    return super.attempt(["--git-dir=.", ...args], options);
  }
}
