import { expect, test } from "vitest";
import { filesNamed } from "../../../lib/model/cues/command-files.js";
import { commandParts } from "../../../lib/model/cues/commands.js";
import { errorText } from "../../../lib/model/cues/errors.js";
import { matchCommands, matchErrors, matchFiles } from "../../../lib/model/cues/match.js";
import { cueTerms } from "../../../lib/model/cues/memory-cues.js";
import { readPrompt } from "../../../lib/model/cues/prompt.js";
import { completeDraft } from "../../../lib/model/record/draft.js";
import { buildPostings, postingsOfTerms } from "../../../lib/model/search/postings.js";

function storeOf(draft) {
  const cues = postingsOfTerms([cueTerms({ ...completeDraft({ body: "A rule.", ...draft }), cites: [] })]);
  return [{ cues, postings: buildPostings([null]), visible: Uint8Array.of(1), created: Float64Array.of(0) }];
}

test.each([
  ["src/api/**", ["src/api/a.ts", "src/api/v1/.env"], ["src/apis/a.ts", "lib/src/api/a.ts"]],
  ["src/api", ["src/api/a.ts", "src/api"], ["src/api.ts"]],
  ["./src\\api\\", ["src/api/a.ts"], ["src/a.ts"]],
  ["*.proto", ["a.proto", "api/v1/a.proto"], ["a.proto.bak"]],
  ["**/*.{ts,tsx}", ["a.ts", "b/c.tsx"], ["a.js"]],
  ["a/*.c, b/*.{c,h}", ["a/x.c", "b/x.h"], ["a/x.h", "a/b/x.c"]],
  ["package.json", ["package.json"], ["web/package.json"]],
  ["packages/*/src", ["packages/a/src/x/y.ts"], ["packages/a/test/y.ts"]],
  ["app/(shop)/[id]/**", ["app/(shop)/[id]/page.tsx"], ["app/shop/i/page.tsx"]],
  ["app/[...slug]/page.tsx", ["app/[...slug]/page.tsx"], ["app/s/page.tsx"]],
  ["v[0-9]/**", ["v2/a"], ["vx/a"]],
  ["src/**, !src/generated/**", ["src/a.ts"], ["src/generated/a.ts"]],
  ["docs/été/**", ["docs/été/a.md"], ["docs/a.md"]],
  ["c++/**", ["c++/a.cc"], ["c/a.cc"]],
  ["**", [], ["a.ts"]],
])("the glob %s", (glob, inside, outside) => {
  const store = storeOf({ applies: [glob] });
  expect([...inside, ...outside].filter((path) => matchFiles(store, [path]).length)).toEqual(inside);
});

test.each(["../x/**", "C:/x/**", "~/x", "*a*a*a*a*a*a*a*a*b"])("the glob %s is refused", (glob) => {
  expect(() => storeOf({ applies: [glob] })).toThrow(/leads out of the project|wildcards/);
});

test.each([
  ["Edit `config/app.yml` with care.", "config/app.yml"],
  ["Handlers live in `/server/handlers/`.", "server/handlers/a.go"],
  ["Never edit `schema.sql` by hand.", "db/schema.sql"],
  ["Files such as `*.gen.go` are generated.", "x/a.gen.go"],
])("%s names %s", (body, path) => {
  expect(matchFiles(storeOf({ body }), [path, "other/file.txt"]).map(({ matched }) => matched)).toEqual([path]);
});

test.each([
  ["terraform apply", "terraform apply -auto-approve", true],
  ["terraform apply", "cd infra && TF_LOG=1 sudo terraform apply | tee log", true],
  ["terraform apply", "bash -lc 'make plan; terraform apply'", true],
  ["terraform apply", "echo ok # first\nterraform \\\n  apply", true],
  ["terraform apply", "x=$(/usr/bin/terraform apply)", true],
  ["terraform apply", 'git commit -m "never terraform apply; ever"', false],
  ["terraform apply", "cat > notes <<EOF\nterraform apply\nEOF", false],
  ["terraform apply", "terraform plan", false],
  ["make gen", "make generate", false],
  ["npm test", "npm run test:unit", true],
  ["pytest", "uv run python -m pytest -x", true],
  ["git push", "git -C web push --force", true],
  ["git push --force", "git push origin", false],
  ["./gradlew build", "timeout 60 ./gradlew build", true],
  ["kubectl delete <pod>", "kubectl delete pod x", true],
  ["ls", `echo \${} \${a:-'} "`, false],
])("the command %s and %j: %s", (start, typed, matches) => {
  expect(matchCommands(storeOf({ commands: [start] }), commandParts(typed)).length > 0).toBe(matches);
});

test("a command's files are found through cd, flags and test ids", () => {
  const named = filesNamed(
    commandParts("cat a.md; cd web && pytest t/x.py::test_a --config=c.ini -v https://x.test/a > out.log"),
  );
  expect(named.map(({ entered, path }) => [...entered, path].join("/"))).toEqual([
    "a.md",
    "web/t/x.py",
    "web/c.ini",
    "web/out.log",
  ]);
});

test.each([
  ['"database is locked" means a second writer.', "sqlite3.OperationalError: Database is  locked", true],
  ["On `port 5432 already in use`, stop the container.", "\x1b[31mport 5433 already in use\x1b[0m", true],
  ["ECONNRESET in CI comes from the proxy.", "Error: read ECONNRESET", true],
  ["TS2307 means that the package was not built.", "a.ts(1,1): error TS23071", false],
  ["`cannot find module <name>` after a pull needs an install.", "Error: Cannot find module 'x'", true],
  ["Raise `ValueError` for bad settings.", "ValueError: bad", false],
])("%s and the output %j: %s", (body, output, matches) => {
  expect(matchErrors(storeOf({ body }), errorText(output, true)).length > 0).toBe(matches);
});

test.each([
  ["fix(agent): retry uploads", "retry uploads", ""],
  ["<task-notification>\nagent done in src/\n</task-notification>", "", ""],
  [
    "why?\nTypeError: x is null\n    at run (/app/src/a.js:1:2)\n    at /app/src/b.js:3:4",
    "why?",
    "TypeError: x is null",
  ],
  [
    'Traceback (most recent call last):\n  File "src/a.py", line 3, in f\n    load(python)\nOSError: disk\nhelp',
    "help",
    "OSError: disk",
  ],
  ["thread 'main' panicked at src/a.rs:1:2:\nindex too big\nnote: run with `RUST_BACKTRACE=1`", "", "index too big"],
  ["panic: nil map\n\ngoroutine 1 [running]:\nmain.run(0x1)\n\t/app/src/main.go:9 +0x1d", "", "panic: nil map"],
  ["at first: keep the <my-button> tag", "at first: keep the <my-button> tag", ""],
])("the prompt %j", (prompt, request, errors) => {
  const parts = readPrompt(prompt);
  expect([parts.request.trim(), parts.errors]).toEqual([request, errors]);
});
