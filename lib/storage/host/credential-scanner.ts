import { isIssued } from "../../model/text/secret-values.js";
import { credentialIn } from "../write/hand-edits.js";

export interface Leak {
  line: number;
  kind: string;
}

/** Setting secretlint up costs far more than a small file does, so files are joined up to this many characters. */
const BATCH_LENGTH = 2 * 1024 * 1024;
/** No pattern matches across it. */
const SEPARATOR = "\n\0\n";

const RULE_PREFIX = "@secretlint/secretlint-rule-";
const LEFT_OUT = [
  // It obeys `secretlint-disable`, which anyone who shares the store could write.
  "filter-comments",
  // lerim's own rule finds a password in any URL, and lets `postgres:postgres@localhost` through.
  "basicauth",
  "database-connection-string",
];

/** The first credential in each content that has one, by lerim's own rules and then by secretlint's. */
export async function scanForCredentials<Key>(contents: ReadonlyMap<Key, Buffer>): Promise<Map<Key, Leak>> {
  const leaks = new Map<Key, Leak>();
  let batch: { key: Key; text: string }[] = [];
  let length = 0;
  const scanBatch = async (): Promise<void> => {
    const matches = await secretlintMatches(batch.map(({ text }) => text).join(SEPARATOR));
    let [start, next] = [0, 0];
    for (const { key, text } of batch) {
      const first = matches[next];
      const end = start + text.length + SEPARATOR.length;
      if (first?.index < end)
        leaks.set(key, { line: text.slice(0, first.index - start).split("\n").length, kind: first.kind });
      while (matches[next]?.index < end) next++;
      start = end;
    }
    [batch, length] = [[], 0];
  };
  for (const [key, bytes] of contents) {
    const own = credentialIn(bytes);
    if (own) leaks.set(key, own);
    else {
      // secretlint drops a BOM, which would shift its positions.
      const text = bytes.toString().replace(/[\0\ufeff]/g, "");
      batch.push({ key, text });
      length += text.length;
      if (length >= BATCH_LENGTH) await scanBatch();
    }
  }
  if (batch.length) await scanBatch();
  return leaks;
}

/** In order. Only positions and rule names leave here, since secretlint's messages quote the secret. */
async function secretlintMatches(content: string): Promise<{ index: number; kind: string }[]> {
  const [{ lintSource }, preset] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  const matches: { index: number; kind: string }[] = [];
  const rules = preset.rules
    .filter(({ meta }) => !LEFT_OUT.includes(meta.id.slice(RULE_PREFIX.length)))
    .map((rule) => {
      const kind = `secretlint's ${rule.meta.id.slice(RULE_PREFIX.length)} rule`;
      // Reports are taken as they come, because secretlint would compare each with every other.
      const report = ({ range }: { range: readonly [number, number] }): void => {
        const value = content.slice(...range);
        // Its Slack rule takes any words after the prefix for a token.
        if (isIssued(value) && !/^[a-z-]+$/.test(value)) matches.push({ index: range[0], kind });
      };
      const create: typeof rule.create = (context) => rule.create({ ...context, report }, {});
      return { id: rule.meta.id, rule: { ...rule, create } };
    });
  await lintSource({
    source: { content, filePath: "memory.md", ext: ".md", contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return matches.sort((a, b) => a.index - b.index);
}
