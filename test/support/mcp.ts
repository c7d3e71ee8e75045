import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN } from "./sandbox.js";

/** The official client, connected to `lerim mcp` over stdio. The caller closes it. */
export async function connectClient(place, { args = [], roots } = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: roots ? { roots: {} } : {} });
  if (roots)
    client.setRequestHandler("roots/list", () => ({ roots: roots.map((path) => ({ uri: pathToFileURL(path).href })) }));
  const server = { command: process.execPath, args: [BIN, "mcp", ...args], cwd: place.cwd, env: place.env };
  await client.connect(new StdioClientTransport(server));
  const call = async (name, input = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name: `lerim_${name}`, arguments: input });
    return isError ? { error: content[0].text } : (structuredContent ?? content[0].text);
  };
  return { client, call };
}
