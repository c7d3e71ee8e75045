import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { PROTOCOLS } from "./protocols.js";

const DONE = { say: "Done." };

/** An agent's side requests, such as for a title, offer no tools. Codex lists its tools among the input. */
function offersTools(body) {
  return [body, ...(body.input ?? [])].some((part) => part.tools?.length > 0);
}

/**
 * A model on loopback. `respond` is given the text of each request of a conversation,
 * and returns the turn to take, or nothing to finish.
 */
export async function startModel(respond) {
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    const path = request.url.split("?")[0];
    const protocol = Object.entries(PROTOCOLS).find(([ending]) => path.endsWith(ending))?.[1];
    if (!protocol || request.method !== "POST") return response.writeHead(404).end();
    const body = JSON.parse(sent);
    const turn = (offersTools(body) && respond(sent)) || DONE;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of protocol(turn, randomUUID().replaceAll("-", ""), body)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
