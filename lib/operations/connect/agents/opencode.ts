import fs from "node:fs";
import { readText } from "../../../storage/files.js";
import { realPath } from "../../../storage/location/locate.js";
import { type Agent, inside, pathOf, SERVER, server, userFolder } from "../agent.js";
import { wholeFile } from "../text-settings.js";
import { OPENCODE_PLUGIN } from "./opencode-plugin.js";

export const opencode: Agent = {
  name: "opencode",
  title: "OpenCode",
  programs: ["opencode"],
  home: (environment) => inside(userFolder(environment, "XDG_CONFIG_HOME", ".config"), "opencode"),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: "" } : this.home(environment);
    // OpenCode merges both files, so a setting in either counts.
    const places = ["opencode.json", "opencode.jsonc"].map((name) => inside(folder, name));
    const place =
      places.find((file) => /"lerim"\s*:/.test(readText(realPath(pathOf(file))) ?? "")) ??
      places.find((file) => fs.existsSync(pathOf(file))) ??
      places[0];
    return [
      { ...place, entries: [server("mcp", { type: "local", command: [SERVER.command, ...SERVER.args] })] },
      {
        ...inside(folder, `${worktree ? ".opencode/" : ""}plugins/lerim.js`),
        format: wholeFile,
        entries: [{ label: "plugin", path: [], value: OPENCODE_PLUGIN }],
      },
    ];
  },
  steps: () => [],
};
