import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

test("the command that check suggests acts on the store that was checked", async () => {
  const project = tempProject();
  await project.importLines(["The pool size is 10.", "The pool size is 20."], "--global");
  const [{ message }] = (await project.json("check", "--global")).warnings;
  const command = message.split("lerim ").at(-1).split(" ");
  expect(command).toEqual(["keep", expect.any(String), expect.any(String), "--global"]);
  await project.out(...command);
  expect((await project.json("check", "--global")).warnings).toEqual([]);
});
