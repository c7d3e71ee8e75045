import { expect, test } from "vitest";
import { withoutRepeats } from "../../lib/model/text/paraphrase.js";

test.each([
  [
    "Run the migrations before the tests.",
    "Always run migrations before running tests.",
    "Before you run the tests, make sure to run the migrations.",
    "Migrations must be run prior to the tests.",
  ],
  [
    "Never commit the .env file.",
    "Do not commit .env files!",
    "The .env file must never be committed.",
    "Avoid committing the .env file",
  ],
  [
    "Run `make gen` after editing a .proto file.",
    "After changing .proto files, run `make gen`.",
    "Don't forget to run make gen whenever you modify a .proto file.",
    "When a .proto file changes, you need to run `make gen`.",
  ],
  ["Use pnpm, not npm.", "Use `pnpm` instead of `npm`.", "Always use pnpm rather than npm.", "Use pnpm, never npm."],
])("rewordings of %j take one place", (...texts) => {
  expect(withoutRepeats(texts, String)).toEqual([texts[0]]);
});

test.each([
  ["Staging deploys on Tuesday.", "Production deploys on Tuesday."],
  ["Deploy on Tuesday.", "Deploy staging on Tuesday."],
  ["The limit is 5 MB.", "The limit is 50 MB."],
  ["The limit is 5 MB.", "The limit is 5 Mb."],
  ["Use pnpm, not npm.", "Use npm, not pnpm."],
  ["Run lint before tests.", "Before lint, run tests."],
  ["Run lint before tests.", "Run lint after tests."],
  ["The API calls the worker.", "The worker calls the API."],
  ["Squash commits.", "Never squash commits."],
  ["You must sign commits.", "You need not sign commits."],
  ["Never sign commits.", "You don't have to sign commits."],
  ["Pass `-v`.", "Pass `-V`."],
  ["Run `npm run test`.", "Run `npm test`."],
  ["Fixtures are in `test`.", "Fixtures are in `tests`."],
  ["Follow plan A.", "Follow the plan."],
  ["Ask Robert.", "Ask Roberts."],
  ["缓存是五分钟", "缓存是十分钟"],
])("%j and %j are both kept", (...texts) => {
  expect(withoutRepeats(texts, String)).toEqual(texts);
});

test("freer rewordings take one place too, and a changed word in the same sentence does not", () => {
  const lesson = [
    "Integration tests need the Postgres container running before they start.",
    "Start the Postgres container before running the integration tests.",
    "The integration tests fail unless the Postgres container is started first.",
    "Bring up the Postgres container, then start integration tests.",
  ];
  expect(withoutRepeats(lesson, String)).toEqual([lesson[0]]);
  const facts = ["staging", "production"].map((name) => `The ${name} cluster pulls images from the internal mirror.`);
  expect(withoutRepeats(facts, String)).toEqual(facts);
});
