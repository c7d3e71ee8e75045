/** The closed word classes of English. */

export interface WordSet {
  /** The words, each with a space on both sides. */
  text: string;
  has(word: string): boolean;
}

/** The words of a list. It is searched as text, which spares a cold start from hashing words it never asks for. */
export function wordSet(list: string): WordSet {
  const text = ` ${list.replaceAll("\n", " ")} `;
  return { text, has: (word) => word !== "" && text.includes(` ${word} `) && !word.includes(" ") };
}

export const COPULAS = wordSet("is are was were be been being");
export const MODALS = wordSet("can could may might must shall should will would");
export const AUXILIARIES = wordSet("is are was were has have had do does did");
export const RELATIVES = wordSet("that which who whom whose where");
export const CONDITIONS = wordSet("if when whenever unless while until once except");
export const JOINERS = wordSet(", and or but & plus");

/** Prepositions that, after a value, say where or for whom it holds. */
export const SCOPES = wordSet("for in on at during under inside outside within across among per without from");
export const PREPOSITIONS = wordSet(
  `for in on at during under inside outside within across among per without from to by with of as after before through
  via into onto over above below behind between against about around near beside since every each than off up`,
);
export const SCOPE_ADVERBS = wordSet(
  `indoors outdoors abroad overseas upstairs downstairs here there elsewhere overnight today tomorrow tonight yesterday
  locally remotely globally internally externally domestically internationally inbound outbound this next last`,
);

/** Common past forms that do not end in "-ed". */
export const IRREGULAR_PASTS = wordSet("left saw won lost fell rose spent caught found broke ate said began got came");

/** Subjects that name nobody in particular, or point outside the claim. */
export const VAGUE_SUBJECTS = wordSet(
  "it he she they these those one another some many several few someone something somebody",
);
export const HEDGES = wordSet("sometimes occasionally often maybe perhaps possibly probably might could seems rarely");
export const ADDITIVES = wordSet("also additionally too another");

/** Common function words of other languages in the Latin alphabet that are not English words. */
export const FOREIGN = wordSet(
  `der das und ist sind wird werden nicht ein eine im auf mit el la los las una es en del que por para le les des une
  est sont du dans et il di che della sono os uma não het een zijn och är`,
);
