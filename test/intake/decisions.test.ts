import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

const entry = (id, title, status) =>
  `## ${id}: ${title}\n\nDate: 2021-03-0${id[2]}\nStatus: ${status}\n\n${title}, for orders.\n\n`;
const live = async (project) =>
  (await project.json("memory", "list")).map(({ title, status }) => [title, status].join("|")).sort();

test("a log that was imported whole is split, marked where it is served, and followed entry by entry", async () => {
  const [rabbit, graphql] = [entry("D-1", "Use RabbitMQ", "Accepted"), entry("D-2", "Adopt GraphQL", "Rejected")];
  const project = tempProject({ files: { "DECISIONS.md": rabbit + graphql + entry("D-3", "Use Kafka", "Proposed") } });
  await project.json("import", "DECISIONS.md", "--from", "markdown");
  expect(await project.json("import", "DECISIONS.md")).toMatchObject({ added: 3, closed: 1 });
  expect(await live(project)).toEqual(["Rejected: Adopt GraphQL|rejected", "Use Kafka|proposed", "Use RabbitMQ|"]);
  expect(await project.out("ask", "should we use GraphQL?")).toContain("Rejected: Adopt GraphQL");
  expect(await project.out("search", "kafka")).toContain("[proposed]");
  await project.out("context-brief", "refresh");
  expect(await project.out("context-brief", "show")).toMatch(/Use Kafka.*\[proposed/);
  expect(await project.out("export", "--format", "agents-md")).toMatch(/Use Kafka[^#]*proposed/);

  project.write({ "DECISIONS.md": rabbit + entry("D-3", "Use Kafka", "Accepted; supersedes D-1 for exports") });
  expect(await project.json("import", "DECISIONS.md")).toMatchObject({ added: 0, updated: 2, closed: 1 });
  expect(await live(project)).toEqual(["Use Kafka|", "Use RabbitMQ|partly superseded"]);

  // An entry that cannot be read has not been deleted.
  project.write({ "DECISIONS.md": project.read("DECISIONS.md").replace("2021-03-01", "03/01/2021") });
  expect(await project.json("import", "DECISIONS.md")).toMatchObject({ closed: 0, skipped: [{ line: 3 }] });
});

test("a record that changes at its source keeps the cues that were added to it", async () => {
  const record = (text) => ({ "adr/0001-queue.md": `# Use a queue\n\n## Decision\n\n${text}\n` });
  const project = tempProject({ files: record("Orders go through a queue.") });
  const store = await project.open();
  await store.import("adr");
  const cues = { when: ["send an order"], applies: ["orders/**"], pinned: true };
  await store.edit([(await store.list())[0].id], cues);
  project.write(record("Orders and refunds go through a queue."));
  expect(await store.import("adr")).toMatchObject({ updated: 1 });
  expect(await store.list()).toMatchObject([{ body: expect.stringContaining("refunds"), ...cues }]);
});
