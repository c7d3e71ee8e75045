// Invented memories whose words follow a long-tailed distribution, as real notes do.

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const COMMON = `service deploy cache database test queue build request worker index token config retry schema client
  gateway release billing search session migration cluster bucket pipeline webhook replica router invoice`.split(/\s+/);
const SYLLABLES = "ba ce di fo gu ha ki lo mu ne pa ro su ti ve wo xa zi".split(" ");
const VERBS = ["uses", "calls", "needs", "reads", "blocks", "logs", "skips", "waits for", "writes to"];
const ATTRIBUTES = ["timeout", "port", "owner", "limit", "batch size", "default region"];

function wordAt(rank) {
  if (rank < COMMON.length) return COMMON[rank];
  return [...rank.toString(SYLLABLES.length)]
    .map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)])
    .join("");
}

/** Makes memories: claims, one-valued facts, and one in ten a titled note of several lines. */
export function author(seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const word = () => wordAt(Math.floor(20_000 ** random() + random() * 12) - 1);
  const sentence = () =>
    `The ${word()} ${word()} ${pick(VERBS)} the ${word()} ${word()} when a ${word()} ${pick(VERBS)} its ${word()}.`;
  const fact = () => `The ${pick(ATTRIBUTES)} of the ${word()} ${word()} ${word()} is ${Math.floor(random() * 9000)}.`;
  const memory = () => {
    const draw = random();
    if (draw < 0.2) return { body: fact() };
    if (draw < 0.9) return { body: draw < 0.6 ? sentence() : `${sentence()} ${sentence()}`, tags: [pick(COMMON)] };
    return {
      title: `Notes on ${word()} ${word()}`,
      body: Array.from({ length: 6 }, sentence).join("\n"),
      primitive: "decision",
    };
  };
  const path = () => `src/${word()}/${word()}.ts`;
  return { memory, sentence, fact, path, query: () => `how does the ${word()} ${word()} use ${word()}` };
}
