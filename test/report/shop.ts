// An invented web shop's memory, with something for each part of the report.

import fs from "node:fs";

export const TODAY = "2026-11-20T15:00:00Z";

const MIGRATIONS = { applies: ["db/migrations/**"], commands: ["npm run deploy"] };
const SESSIONS = { applies: ["src/sessions/**"], when: ["shoppers are signed out too soon"] };

const DECISION = `Orders need transactions across stock and payment.

## Options

| Store | Under load |
| --- | --- |
| Documents | Lost updates |
| Postgres | **No loss** in a week of trials |

## Consequences

- Reports read from a replica, with a cache in front.
- Stock is locked with \`SELECT … FOR UPDATE\`.`;

const CLAIMS = [
  ["09-01", "The API listens on port 8080.", "insight", "api"],
  ["09-02", "Run migrations before the deploy, never during it.", "procedure", "deploy,database", MIGRATIONS],
  ["09-04", "The session cache lifetime is 5 minutes.", "insight", "cache", SESSIONS],
  ["09-08", "The checkout tests are flaky when run in parallel.", "pitfall", "tests"],
  ["09-10", "The default queue is RabbitMQ.", "insight", "queue"],
  [
    "09-15",
    "Prices are stored in cents, never as floats.",
    "pitfall",
    "billing,database",
    { applies: ["src/billing/**"] },
  ],
  ["09-22", "A deploy to staging needs a warm cache.", "procedure", "deploy,cache"],
  ["10-05", "The API listens on port 9090.", "insight", "api"],
  ["10-12", "Purge the CDN cache after a price change.", "procedure", "cache,billing", { when: ["start a sale"] }],
  ["10-19", "The session cache lifetime is 15 minutes.", "insight", "cache", SESSIONS],
  ["11-02", "Prefer small pull requests with one migration each.", "preference", "review"],
  ["11-10", "The session cache lifetime is 30 minutes.", "insight", "cache", SESSIONS],
];

const HABITS = [
  ["checkout-p95", "ms", ["412", "398", "405", "371", "340", "352", "318", "296", "301", "284", "279", "262"]],
  ["bundle-size", "kB", ["182.4", "184.0", "191.7", "190.2", "203.5", "204.1", "198.8", "201.3"]],
];

/** Fills a project's store. Returns the memories that tests ask about. */
export async function shop(project) {
  const on = (day, author = "dev", time = "10:00") =>
    project.at(`2026-${day}T${time}:00Z`).with({ GIT_AUTHOR_NAME: author }).open();
  project.write({ "src/webhooks.ts": "export const RETRIES = 3;\n" });
  project.write({ "src/billing/price.ts": "", "src/sessions/store.ts": "", "db/migrations/1.sql": "" });
  project.commitAll();
  const written = [];
  for (const [day, text, kind, tags, cues] of CLAIMS)
    written.push((await (await on(day)).remember(text, { kind, tags: tags.split(","), ...cues })).memory);
  const flaky = written.find(({ body }) => body.includes("flaky"));

  await (await on("09-18")).add({
    title: "Use Postgres for orders",
    body: DECISION,
    primitive: "decision",
    tags: ["database"],
  });
  const cite = ["src/webhooks.ts:1"];
  const { memory: stale } = await (await on("09-25")).remember("Webhooks are retried three times.", { cite });
  project.write({ "src/webhooks.ts": "export const RETRIES = 5;\n" });
  await (await on("10-27", "ci")).forget(flaky.id, { why: "200 parallel runs passed after the fixture fix" });

  // What a merge leaves when two clones replace one claim differently.
  const { memory: rival } = await (await on("11-04")).remember("The default queue is SQS.", { tags: ["queue"] });
  const otherClone = fs.readFileSync(rival.path, "utf8").replace(rival.id, "c41d07be92aa").replaceAll("SQS", "NATS");
  project.write({ ".lerim/memory/learnings/nats.md": otherClone.replace("2026-11-04", "2026-11-05") });
  project.inStore.at("2026-11-05T10:00:00Z").with({ GIT_AUTHOR_NAME: "ci" }).commitAll();

  await (await on("10-01")).remember("The upload limit is 10 MB.");
  await (await on("11-12")).remember("The upload limit is probably 25 MB.");

  for (const [name, unit, values] of HABITS) {
    for (const [week, value] of values.entries()) {
      const day = new Date(Date.UTC(2026, 8, 1 + 7 * week)).toISOString().slice(5, 10);
      await (await on(day, "ci", "03:00")).recordReading(name, value, { unit, every: "7d", source: "nightly" });
    }
  }
  return { stale, rival };
}
