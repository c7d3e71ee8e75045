import { build } from "rolldown";
import { expect, test } from "vitest";
import { chunkGroups, patch, substitute } from "../../.ci/build/guarded-plugins.js";
import { tempProject } from "../support/project.js";

const FILES = {
  "main.js": 'import width from "width"; import { id } from "./lib/build-id.js"; console.log(width(id()));',
  "lib/build-id.js": 'export const id = () => "unbuilt";',
};
const WIDTH = { width: "module.exports = (text) => text.length;" };

function bundle(plugins, standIns = WIDTH) {
  const { cwd } = tempProject({ files: FILES });
  return build({ cwd, input: "main.js", write: false, plugins: [substitute(standIns), ...plugins] });
}

test("patches, stand-ins and chunk groups shape the bundle", async () => {
  const { output } = await bundle([
    patch("lib/build-id.js", { unbuilt: "$&1" }),
    chunkGroups({ early: ["lib/build-id.js"] }),
  ]);
  const code = output.map((chunk) => chunk.code).join("");
  expect(code).toContain('"$&1"');
  expect(code).toContain("text.length");
  expect(output.map(({ name }) => name)).toContain("early");
});

test.each([
  ["a patch's file has moved", patch("old/build-id.js", { unbuilt: "1" }), /a patch: old\/build-id.js/],
  ["a patch names only the end of a file's name", patch("id.js", { unbuilt: "1" }), /a patch: id.js/],
  ["a patch's text is gone", patch("lib/build-id.js", { other: "1" }), /no longer holds: other/],
  ["one file of a chunk group has moved", chunkGroups({ early: ["main.js", "gone.js"] }), /a chunk group: gone.js/],
])("the build fails when %s", async (_name, plugin, message) => {
  await expect(bundle([plugin])).rejects.toThrow(message);
});

test("the build fails when nothing imports a stand-in", async () => {
  await expect(bundle([], { ...WIDTH, pako: "" })).rejects.toThrow(/stand-in for pako\./);
});
