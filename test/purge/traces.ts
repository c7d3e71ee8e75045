import fs from "node:fs";
import { join } from "node:path";

/** Every file, file name and git object on a machine that holds one of these words, in any letter case. */
export function traces(project, ...words) {
  const pattern = new RegExp(words.join("|"), "i");
  return [project.cwd, project.home].flatMap((top) =>
    fs.readdirSync(top, { recursive: true }).flatMap((name) => {
      const path = join(top, name);
      if (pattern.test(name)) return path;
      if (fs.lstatSync(path).isFile()) return pattern.test(fs.readFileSync(path, "latin1")) ? path : [];
      if (!fs.existsSync(join(path, "objects")) || !fs.existsSync(join(path, "HEAD"))) return [];
      const objects = project.git("--git-dir", path, "cat-file", "--batch-all-objects", "--batch");
      return pattern.test(objects) ? `objects of ${path}` : [];
    }),
  );
}
