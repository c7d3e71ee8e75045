/**
 * A process that runs one command and ends may keep a large cache open, and read only what it needs.
 * Any other reads its caches whole, so it holds no descriptor, and later damage to them cannot reach it.
 */
export const lifetime: { oneCommand: boolean } = { oneCommand: false };
