import fs from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { BIN, Sandbox } from "../support/sandbox.js";
import { missingPackages, PROGRAMS } from "./install.js";
import { startModel } from "./model.js";

const RUN_LIMIT_MS = 180_000;

/** A new project and HOME, with lerim and the agents on PATH. Refused wherever an agent could reach a network. */
export function isolatedProject() {
  const addresses = Object.values(networkInterfaces()).flat();
  if (addresses.some((address) => !address.internal) || missingPackages().length > 0) {
    throw new Error("Run these tests with `npm run test:agents`, which installs the agents and removes the network.");
  }
  const { top, project } = Sandbox.create();
  if (process.env.LERIM_AGENTS_KEEP) console.log(`Kept in ${top}`);
  else onTestFinished(() => fs.rmSync(top, { recursive: true, force: true, maxRetries: 5 }));
  const [bin, tmp] = [join(top, "bin"), join(top, "tmp")];
  for (const folder of [bin, tmp]) fs.mkdirSync(folder);
  fs.writeFileSync(join(bin, "lerim"), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`, { mode: 0o755 });
  return project.with({ PATH: `${bin}:${PROGRAMS}:/usr/bin:/bin`, TMPDIR: tmp, SHELL: "/bin/bash" });
}

/**
 * Connects the agent in `project` by `command`, to be started in `folder`. `run` takes the agent's arguments and the model's turns,
 * and gives the text of each request: the one at `i + 1` follows turn `i`. A request for which `isAside` holds takes
 * no turn, and is listed apart.
 */
export async function openSession(agent, project, { folder, flags = [], command = ["connect", agent.name] }) {
  let respond = (_sent) => undefined;
  const model = await startModel((sent) => respond(sent));
  onTestFinished(model.close);
  const env = await agent.prepare(project, { url: model.url, key: "made-up-key" });
  await project.out(...command, ...flags);
  await agent.approve?.(project);
  const place = project.in(folder).with({ ...env, PWD: project.path(folder) });
  const version = (await place.exec(agent.program, ["--version"])).stdout.match(/\d+\.\d+\.\d+/)?.[0];
  const run = async (args, turns = [], isAside = () => false) => {
    const [requests, asides] = [[], []];
    respond = (sent) => {
      fs.appendFileSync(project.path("../requests.jsonl"), `${sent}\n`);
      if (!isAside(sent)) return turns[requests.push(sent) - 1];
      asides.push(sent);
    };
    const { code, stdout, stderr } = await place.exec(agent.program, args, { timeout: RUN_LIMIT_MS });
    fs.appendFileSync(project.path("../output.txt"), stdout + stderr);
    if (code !== 0 || requests.length <= turns.length) {
      throw new Error(`${agent.title} exited ${code} after ${requests.length} requests:\n${stdout}${stderr}`);
    }
    return { requests, asides };
  };
  return { version, run };
}
