/**
 * Every operation on one store, as each interface spells it: `cli` gives arguments, `library` makes the call, and
 * `mcp` gives a tool and its input. `before` runs untimed, and hands its result on. `slow` ones are run less often.
 */
export function operations({ project, store, id, query, sentence }) {
  const fresh = async () => (await store.remember(sentence())).memory.id;
  const asOf = "2026-06-01";
  const plain = (command, library, mcp) => ({ cli: () => command.split(" "), library, mcp });
  const search = {
    cli: () => ["search", query()],
    library: () => store.search(query()),
    mcp: () => ["search", { query: query() }],
  };
  const past = {
    cli: () => ["search", query(), "--as-of", asOf],
    library: () => store.search(query(), { asOf }),
    mcp: () => ["search", { query: query(), asOf }],
  };
  const page = (name, tool) => ({
    [`${name} refresh`]: plain(
      `${name} refresh --force`,
      () => store.refreshPage(name, { force: true }),
      () => [tool, {}],
    ),
    [`${name} show`]: { ...plain(`${name} show`, () => store.showPage(name)), before: () => store.refreshPage(name) },
    [`${name} status`]: plain(`${name} status`, () => store.pageStatus(name)),
    [`${name} path`]: plain(`${name} path`, () => store.pagePath(name)),
  });
  const place = () => store.addProject({ name: "bench" });
  return {
    search,
    "search --as-of": past,
    "memory search": { cli: () => ["memory", "search", query()] },
    ask: { cli: () => ["ask", query()], library: () => store.ask(query()) },
    "memory list": plain("memory list", () => store.list()),
    show: plain(`show ${id}`, () => store.show(id)),
    history: plain(
      `history ${id}`,
      () => store.history(id),
      () => ["history", { id }],
    ),
    habit: plain(
      "habit",
      () => store.habits(),
      () => ["habit", {}],
    ),
    due: plain("due", () => store.due()),
    cards: plain("cards", () => store.cards()),
    status: plain("status", () => store.status()),
    stale: plain("stale", () => store.stale()),
    ...page("context-brief", "context_brief"),
    ...page("working-memory", "working_memory"),
    sitting: plain("sitting", () => store.sitting()),
    remember: {
      cli: () => ["remember", sentence()],
      library: () => store.remember(sentence()),
      mcp: () => ["remember", { text: sentence() }],
    },
    "search after a write": { ...search, before: () => project.out("remember", sentence()) },
    "memory add": {
      cli: () => ["memory", "add", "--title", query(), "--body", sentence()],
      library: () => store.add({ title: query(), body: sentence() }),
      mcp: () => ["add", { title: query(), body: sentence() }],
    },
    "habit NAME VALUE": plain(
      "habit habit-0 7",
      () => store.recordReading("habit-0", 7),
      () => ["habit", { name: "habit-0", value: 7 }],
    ),
    forget: {
      before: fresh,
      cli: (old) => ["forget", old, "--why", "bench"],
      library: (old) => store.forget(old, { why: "bench" }),
      mcp: (old) => ["forget", { id: old, why: "bench" }],
    },
    supersede: {
      before: async () => [await fresh(), await fresh()],
      cli: (pair) => ["supersede", ...pair],
      library: (pair) => store.supersede(...pair),
    },
    restore: {
      before: async () => (await store.forget(await fresh(), { why: "bench" })).id,
      cli: (old) => ["restore", old],
      library: (old) => store.restore(old),
    },
    commit: {
      ...plain("commit", () => store.commit()),
      before: () => project.write({ ".lerim/memory/learnings/by-hand.md": sentence() }),
    },
    init: plain("init", () => store.init()),
    remote: plain("remote", () => store.remote()),
    "project add": plain("project add --name bench", place),
    "project list": plain("project list", () => store.projects()),
    "project remove": { ...plain("project remove bench", () => store.removeProject("bench")), before: place },
    connect: { ...plain("connect codex", () => store.connect("codex")), before: () => store.disconnect("codex") },
    disconnect: { ...plain("disconnect codex", () => store.disconnect("codex")), before: () => store.connect("codex") },
    completion: plain("completion"),
    sync: plain("sync", () => store.sync()),
    consolidate: { ...plain("consolidate", () => store.consolidate()), before: fresh, slow: true },
    review: { ...plain("review --list", () => store.review()), before: fresh, slow: true },
    export: { ...plain("export", () => store.export()), slow: true },
    check: { ...plain("check", () => store.check()), before: fresh, slow: true },
    report: { ...plain("report", () => store.report()), slow: true },
    "search --as-of, first time": { cli: past.cli, before: () => project.remove(".lerim/index/history"), slow: true },
    "search with no digest": { cli: search.cli, before: () => project.remove(".lerim/index"), slow: true },
  };
}
