import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(REPOSITORY, "dist/cli/lerim.cjs");

/** A folder with a HOME and a cleared environment of its own, in which lerim and git are run. */
export class Sandbox {
  constructor(cwd, env) {
    this.cwd = cwd;
    this.env = env;
  }

  /** A new git repository beside a new HOME. The caller removes `top`. */
  static create(env = {}, parent = tmpdir()) {
    const top = fs.realpathSync(fs.mkdtempSync(join(parent, "lerim-")));
    const base = { PATH: process.env.PATH, HOME: join(top, "home"), TZ: "UTC", GIT_CONFIG_NOSYSTEM: "1" };
    const project = new Sandbox(join(top, "project"), { ...base, ...env });
    for (const folder of [project.cwd, project.home]) fs.mkdirSync(folder, { recursive: true });
    project.git("init", "-q", "-b", "main");
    return { top, project };
  }

  get home() {
    return this.env.HOME;
  }

  /** The same machine, inside the store. */
  get inStore() {
    return this.in(".lerim");
  }

  in(folder) {
    return new Sandbox(this.path(folder), this.env);
  }

  with(env) {
    return new Sandbox(this.cwd, { ...this.env, ...env });
  }

  at(now) {
    return this.with({ LERIM_NOW: now, GIT_AUTHOR_DATE: now, GIT_COMMITTER_DATE: now });
  }

  path(...parts) {
    return resolve(this.cwd, ...parts);
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(path)), { recursive: true });
      fs.writeFileSync(this.path(path), content);
    }
    return this;
  }

  read(path) {
    return fs.readFileSync(this.path(path), "utf8");
  }

  has(path) {
    return fs.existsSync(this.path(path));
  }

  remove(path) {
    fs.rmSync(this.path(path), { recursive: true, force: true });
  }

  /** Plain git, as a person would run it. */
  git(...args) {
    const identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"];
    const options = { cwd: this.cwd, env: this.env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 };
    return execFileSync("git", [...identity, ...args], options).trimEnd();
  }

  /** A new, empty bare repository. Returns its path. */
  bare(name = "remote.git", branch = "main") {
    this.git("init", "-q", "--bare", "-b", branch, `../${name}`);
    return this.path("..", name);
  }

  /** Another project, on a machine with a HOME of its own: a clone of `url`, or an empty repository. */
  machine(name, url) {
    const other = new Sandbox(this.path("..", name), { ...this.env, HOME: this.path("..", `${name}-home`) });
    fs.mkdirSync(other.home);
    if (url) this.git("clone", "-q", url, other.cwd);
    else this.git("init", "-q", "-b", "main", other.cwd);
    return other;
  }

  commitAll(message = "Edit by hand") {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }

  exec(program, args, { input = "", ...options } = {}) {
    return new Promise((done, fail) => {
      const child = spawn(program, args, { cwd: this.cwd, env: this.env, ...options });
      const [stdout, stderr] = [[], []];
      child.stdout.on("data", (chunk) => stdout.push(chunk));
      child.stderr.on("data", (chunk) => stderr.push(chunk));
      child.stdin.on("error", () => {}).end(input);
      child.on("error", fail).on("close", (code, signal) => {
        done({ code, signal, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() });
      });
    });
  }

  run(...args) {
    return this.exec(process.execPath, [BIN, ...args]);
  }

  pipe(input, ...args) {
    return this.exec(process.execPath, [BIN, ...args], { input });
  }

  /** The stdout of a command that must succeed. */
  async out(...args) {
    const { code, stdout, stderr } = await this.run(...args);
    if (code !== 0) throw new Error(`lerim ${args.join(" ")} exited ${code}: ${stderr}${stdout}`);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.out("--json", ...args));
  }

  async remember(...args) {
    return (await this.json("remember", ...args)).memory;
  }

  async add(title, body, ...flags) {
    return (await this.json("memory", "add", "--title", title, "--body", body, ...flags)).memory;
  }

  /** The bodies that a search finds, best first. */
  async found(...args) {
    return (await this.json("search", ...args)).map((hit) => hit.body);
  }

  /** The bodies of the live memories, sorted. */
  async live(...flags) {
    return (await this.json("memory", "list", "--limit", "100000", ...flags)).map((memory) => memory.body).sort();
  }

  async importLines(lines, ...flags) {
    const path = join(this.home, "lines.jsonl");
    fs.writeFileSync(
      path,
      lines.map((line) => JSON.stringify(typeof line === "string" ? { body: line } : line)).join("\n"),
    );
    return this.json("import", path, ...flags);
  }

  /** The library, in this folder and environment. */
  async open(options = {}) {
    const { openStore } = await import("../../dist/lib/index.js");
    return openStore({ cwd: this.cwd, env: this.env, ...options });
  }
}
