import { tmpdir } from "node:os";
import { lessonIn } from "../../model/text/lesson.js";
import { ensureFolder } from "../../storage/files.js";
import { Conversation } from "../../storage/workspace/conversation.js";
import type { Session } from "../core/session.js";

const TURNS = ["lesson-1", "lesson-2", "lesson-3"];
/** This also keeps two copies of one hook from both saying it. */
const PAUSE_MS = 60_000;
const SUGGESTION =
  "If this prompt holds a lesson that should outlast the conversation, save it in a sentence with lerim_remember or `lerim remember`, with cues for when it matters: when, applies, commands.";

/** A hook creates no store, so until there is one the count is kept among temporary files. */
function withoutStore({ target }: Session, id?: string): Conversation {
  return new Conversation(ensureFolder(tmpdir(), `lerim-${process.getuid?.() ?? "user"}`), id && target.root + id);
}

/** One line that suggests saving what a prompt teaches, at most three times a conversation. */
export function saveLesson(
  session: Session,
  told: Conversation | undefined,
  { prompt, conversation }: { prompt: string; conversation?: string },
): string[] {
  if (!lessonIn(prompt)) return [];
  const marks = told ?? withoutStore(session, conversation);
  const isDue = marks.claim("lesson", session.environment.now(), PAUSE_MS) && TURNS.some((turn) => marks.claim(turn));
  return isDue ? [SUGGESTION] : [];
}
