// Real rules with their cues, repeated for as many packages of a monorepo as a size needs.
import { author, seeded } from "./corpus.js";
import { repositories } from "./real-rules.js";

/** As `author`, but for what is written during a run, which must be new. */
export function realAuthor(seed) {
  const all = repositories();
  const claims = all.flatMap(({ claims }) => claims);
  const prompts = all.flatMap(({ prompts }) => prompts).filter(({ kind }) => kind !== "chat");
  const paths = prompts.flatMap(({ paths }) => paths);
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  let made = 0;
  const memory = () => {
    const { body, when, applies, commands } = claims[made % claims.length];
    const name = `pkg${Math.floor(made++ / claims.length)}`;
    const inPackage = (glob) => glob.replace(/^(!?)\/?/, `$1${name}/`);
    return { body: `In ${name}: ${body}`, when, applies: applies.map(inPackage), commands };
  };
  return { ...author(seed), memory, query: () => pick(prompts).prompt.trim(), path: () => `pkg0/${pick(paths)}` };
}
