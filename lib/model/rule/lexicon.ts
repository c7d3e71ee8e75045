/** What general English says of verbs, and of the nouns that name a property. Nothing here knows what a name stands for. */

import { stemOf } from "../search/english.js";
import { wordSet } from "./grammar.js";

/** Verbs that list what is on offer, so that even a number is one choice among several. */
const OFFERING = wordSet(
  `support accept offer sell stock expose emit include detect recognise recognize understand cover feature list
  provide throw raise ignore block reject import export compatible available suitable certify approve fit
  fail break crash hang occur interact conflict like love hate enjoy know visit`,
);
/** Other verbs that take several objects at once. */
const MANY = wordSet(
  `have contain need require depend rely allow permit take hold carry show display read call send receive handle check
  validate test warn log track monitor speak attend treat cause prevent affect drop grant give add remove create
  produce generate make serve own manage maintain lead teach eat wear collect publish subscribe integrate connect
  talk ship deliver fly stop apply link mention protect trigger unlock invest trade buy help fix review install load
  write allergic immune resistant vulnerable sensitive responsible eligible good bad able capable similar familiar
  interested member part friend train qualify`,
);
/** Known only so that they can be told from nouns. */
const OTHER_VERBS = wordSet(
  `administer admit archive arrive ask assign audit avoid bake base begin belong berth bill bind board book born build
  bury cache calibrate cap captain chair change charge classify clean close coach codename come command commit
  configure cool cost deal default define delete denominate depart deploy design develop die direct disable dock draw
  drive due edit employ enable encode end equal establish expire express file fill fire follow format found fuel get
  go govern grade head headquarter heat host house implement incorporate index insure invent keep key label last
  launch lease leave license limit listen live locate lock mature measure meet merge mix moor mount move name open
  operate order originate oversee paint park partition pay peg pin place play plug point power prefer price print
  push put quote rank rate rebase record redirect refresh register release rename renew rent replace report reset
  reside resolve restart restore retire retry return rotate route rule run save scan schedule seat service set settle
  shard share shelve sign sit situate sort source spawn spin squash staff stand start station stay store study submit
  supervise supply switch target tell terminate title tune turn underwrite update upgrade use value wait wash weigh
  wire work`,
);
const VERBS = wordSet(OFFERING.text + MANY.text + OTHER_VERBS.text);

/** Nouns that ask one question, so that two answers cannot both hold. "Platform" and "format" ask several. */
export const ATTRIBUTES = wordSet(
  `address algorithm allowance amount author balance branch budget cadence cap capacity capital captain ceiling ceo
  chair chairman cipher codec command count currency cutoff day deadline default delimiter depth director
  directory distance dosage dose duration editor email encoding endpoint entrypoint fee font frequency fuel grade
  hash headquarters height hostname id interval lead leader length licence license life lifetime limit locale manager
  margin maximum minimum name number owner password path period policy port prefix premium president price quorum
  quota range rate ratio region resolution revision salary scale score separator shell size slogan slot speed
  strategy suffix supervisor tariff temperature threshold timeout timezone title topology total unit url value
  version voltage weight width window zone`,
);
/** Attributes whose values are often adjectives. */
export const QUALITIES = wordSet(
  `status state mode level priority severity colour color theme setting difficulty tier stage phase rating rank
  visibility orientation condition outlook classification polarity alignment diagnosis`,
);
/** Modifiers that make a property of any noun. */
export const SINGLING = wordSet("default current favourite favorite preferred chosen");

const ADJECTIVES = wordSet(
  `slow fast quick big small large tiny huge long short tall high low wide narrow deep thin thick heavy light hot cold warm
  cool wet dry damp new old young good bad fine great poor rich cheap free busy idle full empty clean dirty safe secure
  hard soft easy simple complex strict loose weak strong loud quiet noisy flaky buggy tricky messy risky sticky ready live
  dead sick ill well late early open shut public private secret rare common stale fresh wrong right correct broken
  frozen hidden unknown sharp smooth rough bright dark toxic sterile fragile volatile obsolete mandatory temporary legacy
  red green blue black white yellow down up on off out online offline remote local overdue vegan clear unclear unique
  urgent important absent present silent stiff tight scarce brittle opaque accurate slippery crowded healthy costly
  proprietary lowercase uppercase modular portable popular unpopular modern robust lightweight manual sunny tidy
  dusty drafty risky nice ugly minimal experimental optional normal unusual adequate complete incomplete final`,
);
const ADJECTIVE_ENDING =
  /[a-z]{2}(?:[^e]ed|[ai]ble|ous|ful|less|ive|ing|ical|[ino]nal|ial|tic|mic|[lit]ant|[tiu]ent)$|^(?:multi|cross-|single-|non-|self-|well-|un[a-z]{4})|-(?:source|only|free|safe|proof|aware|ready|based|specific|friendly|critical)$/;

const OPPOSITES = [
  "enabled on active|disabled off inactive",
  "open|closed shut",
  "true|false",
  "up online|down offline",
  "allowed permitted|forbidden banned prohibited",
  "required mandatory compulsory|optional",
  "public|private",
  "full|empty",
  "stateful|stateless",
  "synchronous|asynchronous",
  "occupied|vacant",
  "approved accepted|rejected",
  "passing|failing",
  "working fixed|broken",
  "present|absent",
  "alive|dead",
  "visible|hidden",
  "positive|negative",
  "read-only|writable",
].map((pair) => pair.split("|").map(wordSet));

const REMEMBERED_FORMS = 50_000;
const baseForms = new Map<string, string | undefined>();

/** The base form of a verb, or of a relational adjective, that the lexicon knows. */
export function knownVerb(form: string): string | undefined {
  if (baseForms.size >= REMEMBERED_FORMS) baseForms.clear();
  if (!baseForms.has(form)) baseForms.set(form, baseForm(form));
  return baseForms.get(form);
}

function baseForm(form: string): string | undefined {
  if (VERBS.has(form)) return form;
  const root = form.replace(/(?:e?s|ed|ing)$/, "");
  if (root === form) return VERBS.has(stemOf(form)) ? stemOf(form) : undefined;
  const undoubled = root.at(-1) === root.at(-2) ? root.slice(0, -1) : root.replace(/i$/, "y");
  return [`${root}e`, root, undoubled].find((candidate) => VERBS.has(candidate));
}

export function takesSeveral(verb: string): boolean {
  return MANY.has(verb) || OFFERING.has(verb);
}

export function isOffering(verb: string): boolean {
  return OFFERING.has(verb);
}

export function isAdjective(form: string): boolean {
  return ADJECTIVES.has(form) || ADJECTIVE_ENDING.test(form);
}

/** Whether two words cannot both describe one thing. */
export function areOpposites(a: string, b: string): boolean {
  const denies = (long: string, short: string): boolean =>
    short.length > 3 && long.endsWith(short) && /^(?:un|in|im|dis|non-?)$/.test(long.slice(0, -short.length));
  return (
    denies(a, b) ||
    denies(b, a) ||
    OPPOSITES.some(([yes, no]) => (yes.has(a) && no.has(b)) || (yes.has(b) && no.has(a)))
  );
}
