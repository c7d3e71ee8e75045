import { createHash } from "node:crypto";
import { slugOf } from "../../lib/model/format/paths.js";
import { titleFrom } from "../../lib/model/record/draft.js";
import { FIELDS } from "../../lib/model/record/fields.js";

const digest = (text) => createHash("sha256").update(text).digest();
export const idOf = (name) => digest(name).toString("hex").slice(0, 12);

/** Made-up credentials, a different one for each place, so that a leak names its source. */
export class Secrets {
  #places = new Map();

  #random(place, length) {
    const alphabets = [
      "BCDFGHJKLMNPQRTVWZ",
      "BCDFGHJKLMNPQRTVWZ",
      "BCDFGHJKLMNPQRTVWZ",
      "BCDFGHJKLMNPQRTVWZ",
      "234567",
    ];
    const text = Array.from(digest(place).subarray(0, length), (byte, i) =>
      alphabets[i % 5].at(byte % alphabets[i % 5].length),
    ).join("");
    for (const half of [text.slice(0, 8), text.slice(-8)]) this.#places.set(half.toLowerCase(), place);
    return text;
  }

  /** Known only in upper case. */
  key = (place) => `${["AS", "IA"].join("")}${this.#random(place, 16)}`;
  /** Known only with its underscore. */
  token = (place) => ["ghp", this.#random(place, 32)].join("_");
  /** Known only beside its program. */
  command = (place) => `mysql -p${this.#random(place, 16)}`;

  /** The places whose secret is in the text, each with the words around it. */
  foundIn(text) {
    const lower = text.toLowerCase();
    return [...this.#places].flatMap(([half, place]) => {
      const at = lower.indexOf(half);
      return at < 0 ? [] : [`${place}: ${JSON.stringify(text.slice(Math.max(0, at - 60), at + 20))}`];
    });
  }
}

const AT = "2031-03-01T09:00:00.000Z";
export const NOW = "2031-03-01T10:00:00.000Z";

function file(fields, body) {
  return `---\n${Object.entries(fields)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("")}---\n\n${body}\n`;
}

/** Hand-written files with a credential in every field of every kind of record, and the ids of their memories. */
export function plantedFiles({ key, token, command }) {
  const [files, ids] = [{}, []];
  const memory = (name, fields, body = `The deploy ${name} step runs nightly.`, path = `learnings/${name}.md`) => {
    ids.push(idOf(name));
    files[`memory/${path}`] = file({ id: idOf(name), created: AT, ...fields }, body);
  };
  for (const [name, { type }] of Object.entries(FIELDS)) {
    const isList = ["tags", "list", "globs"].includes(type);
    memory(name, { [name]: isList ? [key(name), token(`${name} 2`), command(`${name} 3`)] : key(name) });
  }
  memory("title", { title: `Deploy with ${key("title")}`, pinned: true }, `Deploy by ${command("body")} now.`);
  memory("heading", {}, `# Deploy ${key("heading")}\n\nSee \`src/${key("named path")}.ts\`.`);
  const long = `${"Deploy slowly ".repeat(10)}w/${token("cut title")} and wait.`;
  memory("cut", { title: titleFrom(long) }, long);
  const claim = `${command("slug")} deploys.`;
  memory("slug", { title: claim }, claim, `learnings/${slugOf(claim)}-${idOf("slug").slice(0, 8)}.md`);
  memory("named", {}, undefined, `decisions/${key("folder")}/deploy ${token("file name")}.md`);
  memory("flat", { type: key("type"), name: key("name"), description: `Deploy ${key("description")}` }, "", "flat.md");
  memory("summary", {}, `Deploy ${key("summary")}`, "summaries/summary.md");
  memory("archived", {}, `Deploy ${key("archived")}`, "archived/learnings/old.md");
  memory("cites", { cites: [`src/${key("citation")}.ts:1-1@5e1f0c`], applies: [`src/${key("lost path")}.ts`] });
  memory("old", {}, `The deploy host is alpha with ${key("replaced")}.`);
  for (const side of ["left", "right"])
    memory(
      side,
      { supersedes: [idOf("old")], branch: key(`${side} branch`) },
      `The deploy host is ${side} with ${key(side)}.`,
    );
  for (const [name, port] of [
    ["earlier", 80],
    ["later", 81],
  ])
    memory(name, { created: `2031-02-${port - 60}` }, `The deploy port of ${key("rival")} is ${port}.`);
  memory("forgotten", {});

  const tombstone = { closes: idOf("forgotten"), at: AT, reason: "forgotten", why: `see ${key("why")}` };
  const keeping = { keeps: [idOf("title")], at: AT };
  const reading = {
    habit: `deploy ${key("habit")}`,
    value: "1",
    unit: key("unit"),
    every: "1d",
    source: key("reading source"),
    at: "2031-02-01T00:00:00Z",
  };
  files[`memory/tombstones/${key("tombstone name")}.md`] = file(tombstone, `> ${key("tombstone body")}`);
  files[`memory/kept/${key("keeping name")}.md`] = file(keeping, `> ${key("keeping body")}`);
  files[`memory/habits/${slugOf(reading.habit)}/a.jsonl`] = JSON.stringify({ id: idOf("reading"), ...reading });
  ids.push(idOf("reading"));

  // A field that takes no text makes its file unreadable, and the message quotes the value.
  const spoilt = (kind, record, names) => names.map((name) => [name, { ...record, [name]: key(`${kind} ${name}`) }]);
  for (const [name, fields] of spoilt("memory", { id: idOf("spoilt") }, [
    "id",
    "created",
    "supersedes",
    "restores",
    "cites",
  ]))
    files[`memory/learnings/spoilt-${name}.md`] = file(fields, "Spoilt.");
  for (const [name, fields] of spoilt("tombstone", tombstone, ["id", "closes", "at", "reason", "by", "overrules"]))
    files[`memory/tombstones/spoilt-${name}.md`] = file(fields, "");
  for (const [name, fields] of spoilt("keeping", keeping, ["id", "keeps", "at"]))
    files[`memory/kept/spoilt-${name}.md`] = file(fields, "");
  for (const [name, fields] of spoilt("reading", reading, ["id", "value", "every", "at"]))
    files[`memory/habits/spoilt/${name}.jsonl`] = JSON.stringify(fields);
  files["memory/habits/spoilt/json.jsonl"] = `{"habit": ${key("bad JSON")}}`;
  files[`memory/learnings/${key("unreadable name")}.md`] =
    `---\n${key("bad YAML")}\ntags: [${key("open list")}\n---\nSpoilt.`;
  files["memory/learnings/twice.md"] = `---\n${key("key")}: a\n${key("key")}: b\n---\nSpoilt.`;
  for (const card of ["USER.md", "MEMORY.md"]) files[card] = `Deploy with ${command(card)}.\n`;
  return { files, ids };
}
