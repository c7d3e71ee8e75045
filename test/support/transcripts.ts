/** The lines of a Claude Code transcript in which the user says these things. */
export function claudeLines(cwd, texts, { id = "one", day = "2026-05-01" } = {}) {
  const line = (type, content, i) => {
    const timestamp = `${day}T10:${String(i).padStart(2, "0")}:00.000Z`;
    return `${JSON.stringify({ type, cwd, sessionId: id, uuid: `${id}-${day}-${type}-${i}`, timestamp, message: { role: type, content } })}\n`;
  };
  return texts
    .map((text, i) => line("user", text, i) + line("assistant", [{ type: "text", text: "Done." }], i))
    .join("");
}

/** The same, as Codex writes it. */
export function codexLines(cwd, texts) {
  const line = (type, payload) => `${JSON.stringify({ timestamp: "2026-05-02T10:00:00.000Z", type, payload })}\n`;
  const message = (role, type, text) => line("response_item", { type: "message", role, content: [{ type, text }] });
  return (
    line("session_meta", { id: "two", cwd }) +
    texts.map((text) => message("user", "input_text", text) + message("assistant", "output_text", "Done.")).join("")
  );
}
