// Each protocol turns a turn, `{ say }` or `{ tool, input }`, into the events of a streamed reply.

function anthropic(turn, id, { model }) {
  const [block, delta] = turn.tool
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: turn.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(turn.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: turn.say },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    {
      type: "message_start",
      message: { type: "message", id: `msg_${id}`, role: "assistant", model, content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: turn.tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openaiItem({ say, tool, namespace, input }, id) {
  if (!tool)
    return { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: say }] };
  const call = { call_id: `call_${id}`, name: tool, namespace };
  if (typeof input === "string") return { type: "custom_tool_call", ...call, input };
  return { type: "function_call", ...call, arguments: JSON.stringify(input) };
}

function openai(turn, id) {
  const response = { id: `resp_${id}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item: openaiItem(turn, id) },
    { type: "response.completed", response },
  ];
}

function google(turn) {
  const part = turn.tool ? { functionCall: { name: turn.tool, args: turn.input } } : { text: turn.say };
  const candidate = { content: { role: "model", parts: [part] }, finishReason: "STOP" };
  return [{ candidates: [candidate], usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 } }];
}

/** By the end of the request's path. */
export const PROTOCOLS = { "/messages": anthropic, "/responses": openai, ":streamGenerateContent": google };
