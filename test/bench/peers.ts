// The tools that lerim is compared with. They are installed on demand, outside the repository.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { timeColdCall, timeWarmCalls } from "./mcp.js";

const VERSIONS = { "@modelcontextprotocol/server-memory": "2026.8.31", "@ai-devkit/memory": "0.20.1" };
const FOLDER = join(tmpdir(), "lerim-bench-peers");
const installed = (path) => join(FOLDER, "node_modules", path);

function install() {
  if (fs.existsSync(installed("better-sqlite3/build/Release/better_sqlite3.node"))) return;
  console.error("Installing the peers, and compiling SQLite for one of them.");
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.writeFileSync(join(FOLDER, "package.json"), JSON.stringify({ dependencies: VERSIONS }));
  execFileSync("npm", ["install", "--ignore-scripts"], { cwd: FOLDER });
  execFileSync("npm", ["run", "build-release"], {
    cwd: installed("better-sqlite3"),
    env: { ...process.env, npm_config_nodedir: dirname(dirname(process.execPath)) },
    stdio: "ignore",
  });
}

/** It refuses short titles and texts. */
function knowledge({ title, body, tags }) {
  return { title: (title ?? body).slice(0, 90).padEnd(10, "."), content: body.slice(0, 5000).padEnd(50, "."), tags };
}

const FILL_SQLITE = `
  const { storeKnowledge } = await import(process.argv[1]);
  const { readFileSync } = await import("node:fs");
  for (const [i, item] of JSON.parse(readFileSync(0, "utf8")).entries())
    storeKnowledge({ ...item, title: item.title + " " + i });`;

/** Gives both peers these memories, and returns their cases, cold and warm. */
export function peerCases(project, memories, { query, sentence }) {
  install();
  const graph = project.with({ MEMORY_FILE_PATH: join(project.home, "graph.jsonl") });
  const entity = (name, text) => ({ name, entityType: "note", observations: [text] });
  const lines = memories.map(({ body }, i) => JSON.stringify({ type: "entity", ...entity(`note ${i}`, body) }));
  fs.writeFileSync(graph.env.MEMORY_FILE_PATH, lines.join("\n"));
  const api = pathToFileURL(installed("@ai-devkit/memory/dist/api.js")).href;
  execFileSync(process.execPath, ["--input-type=module", "-e", FILL_SQLITE, api], {
    env: project.env,
    input: JSON.stringify(memories.map(knowledge)),
  });

  const ranked = [project, [installed("@ai-devkit/memory/dist/index.js")]];
  const plain = [graph, [installed("@modelcontextprotocol/server-memory/dist/index.js")]];
  const calls = {
    "@ai-devkit/memory, search": [
      ranked,
      () => ["memory_searchKnowledge", { query: query().slice(0, 500), limit: 10 }],
    ],
    "@ai-devkit/memory, store": [ranked, () => ["memory_storeKnowledge", knowledge({ body: sentence() })]],
    "server-memory, search": [plain, () => ["search_nodes", { query: query() }]],
    "server-memory, store": [plain, () => ["create_entities", { entities: [entity(sentence(), sentence())] }]],
  };
  const cases = (time) =>
    Object.fromEntries(Object.entries(calls).map(([name, [server, next]]) => [name, () => time(server, next)]));
  return {
    cold: cases((server, next) => timeColdCall(...server, ...next())),
    warm: cases((server, next) => timeWarmCalls(...server, next)),
  };
}
