/** A repository with rules and decisions. */
export const SHOP = {
  "AGENTS.md": "# Rules\n\n- Money is kept in whole cents, never in floats.\n- Every release needs a signed tag.\n",
  ".cursor/rules/schema.mdc": "---\nglobs: schema/*.proto\n---\n- Field numbers are never reused once published.\n",
  "docs/adr/0001-use-postgres.md":
    "# 1. Use Postgres\n\nDate: 2024-02-01\n\n## Status\n\nAccepted\n\n## Decision\n\nOrders are stored in Postgres.\n",
  "schema/user.proto": "message User {}\n",
};

/** The same machine with no agent on PATH. */
export function withoutAgents(project) {
  return project.with({ PATH: "/usr/bin:/bin" });
}

/** A project whose code is on a remote. */
export function published(project) {
  const url = project.bare();
  project.commitAll();
  project.git("remote", "add", "origin", url);
  project.git("push", "-q", "-u", "origin", "main");
  return url;
}
