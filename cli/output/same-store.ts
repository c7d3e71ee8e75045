/** Commands that act on one store, so that without the user's flag they would act on another. */
const SUGGESTED =
  /\blerim (remote|commit|push|pull|propose|diff|check|status|consolidate|habit)\b(?! --(?:global|project|help))/g;

/** Advice of lerim's own, with the user's --global or --project in each command that it suggests. */
export function inSameStore(advice: string, { global, project }: { global?: boolean; project?: string }): string {
  if (global) return advice.replace(SUGGESTED, "$& --global");
  if (project === undefined) return advice;
  const quoted = /^[\w./~-]+$/.test(project) ? project : `'${project.replaceAll("'", "'\\''")}'`;
  return advice.replace(SUGGESTED, (command) => `${command} --project ${quoted}`);
}
