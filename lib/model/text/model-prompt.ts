/** Starts every prompt that lerim gives a model. */
export const OUR_PROMPT = "You are helping lerim, a memory for software projects.";

/** The JSON object in a model's answer, which may wrap it in prose or a fence; null if there is none. */
export function jsonIn(answer: string): unknown {
  const text = /```(?:json)?\s*\n(\{.*\})\s*```/s.exec(answer)?.[1] ?? answer;
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return null;
  }
}
