// A real repository's stand-in, driven through the built CLI and hook as Claude Code would.
import { randomUUID } from "node:crypto";
import { claimsQuoted, claimsWithBody, importLines, type Prompt, type Repository, type Trial } from "./real-rules.js";

/** A project that holds the repository's paths and a store of its rules. */
export class RealProject {
  /** The claims of each live memory, by its short id. */
  private claims = new Map<string, string[]>();

  private constructor(
    private sandbox,
    private repository: Repository,
    private hasCues: boolean,
  ) {}

  /** With cues the claims are imported; without, the rules files as they are. */
  static async create(sandbox, repository: Repository, { hasCues }: { hasCues: boolean }) {
    sandbox.write(Object.fromEntries(repository.tree.map((path) => [path, ""])));
    if (!hasCues) sandbox.write(repository.files);
    sandbox.commitAll();
    if (hasCues) await sandbox.importLines(importLines(repository));
    else await sandbox.out("import", ...Object.keys(repository.files));
    const project = new RealProject(sandbox, repository, hasCues);
    for (const { id, body } of await sandbox.json("memory", "list", "--limit", "100000"))
      project.claims.set(id.slice(0, 8), claimsWithBody(repository, body));
    const held = new Set([...project.claims.values()].flat());
    const lost = repository.claims.filter(({ id }) => !held.has(id));
    if (hasCues && lost.length) console.log(`${repository.name}: not live after import: ${lost.map(({ id }) => id)}`);
    return project;
  }

  /** A new conversation: the prompt, and for a commit an edit of each of its paths. */
  async converse(prompt: Prompt): Promise<Trial> {
    const edits = (prompt.kind === "commit" ? prompt.paths : []).map((path) => ({
      hook_event_name: "PreToolUse",
      tool_name: "Edit",
      tool_input: { file_path: this.sandbox.path(path), old_string: "", new_string: "" },
    }));
    const conversation = { session_id: randomUUID(), cwd: this.sandbox.cwd };
    const told = new Map<string, string>();
    for (const event of [{ hook_event_name: "UserPromptSubmit", prompt: prompt.prompt }, ...edits]) {
      let id: string | undefined;
      for (const line of (await this.hook({ ...conversation, ...event })).split("\n")) {
        id = line.match(/\b[0-9a-f]{8}/g)?.find((word) => this.claims.has(word)) ?? id;
        if (id) told.set(id, `${told.get(id) ?? ""}\n${line}`);
      }
    }
    const shown = [...told].map(([id, text]) =>
      this.hasCues ? this.claims.get(id) : claimsQuoted(this.repository, text),
    );
    return { prompt, shown };
  }

  async search(prompt: Prompt): Promise<Trial> {
    const hits = await this.sandbox.json("search", "--limit", "10", "--", prompt.prompt);
    return { prompt, shown: hits.map(({ id }) => this.claims.get(id.slice(0, 8))) };
  }

  private async hook(input: object): Promise<string> {
    // The hook hides its faults unless asked, and a fault must not pass for silence.
    const { code, stdout, stderr } = await this.sandbox.with({ LERIM_DEBUG: "1" }).pipe(JSON.stringify(input), "hook");
    if (code !== 0 || /^\s+at /m.test(stderr)) throw new Error(`lerim hook failed: ${stderr}`);
    return stdout.trim() ? (JSON.parse(stdout).hookSpecificOutput?.additionalContext ?? "") : "";
  }
}

/** What `remember` answers, or null for a refusal. A text over two sentences is stored whole, as over MCP. */
export async function remember(sandbox, text: string) {
  const store = await sandbox.open();
  return store.remember(text, { anyLength: true }).catch((error) => {
    if (error.code === "size" || error.code === "policy") return null;
    throw error;
  });
}
