/** What general English says about how many values a relation has. A claim whose word is missing here is seldom closed. */

import { stemOf } from "../search/english.js";
import { wordSet } from "./grammar.js";

/** How many values a subject has for a relation at one time. */
export type Arity = "one" | "usually-one" | "many" | "unknown";

/** A verb and its preposition. A verb alone takes a direct object; with `*`, anything. */
const ONE = wordSet(
  `live:in live:at live:on live:under reside:* locate:* situate:* base:in base:at headquarter:* house:in house:at
  host:on host:at host:by host:in store:in store:at store:on store:as store:under keep:in keep:at keep:on keep:under
  park:* moor:* dock:at berth:at station:* shelve:* sit:in sit:on sit:at write:in implement:in license:under default:*
  pin:* set:to fix:at cap:at limit:to key:by key:on sort:by order:by partition:by shard:by own:by manage:by lead:by
  head:by chair:by captain:by coach:by run:by operate:by maintain:by supervise:by administer:by govern:by rule:by
  handle:by report:to assign:to name: call: title: codename: rename:to make:of price:* denominate:*
  value:at rate: rank: grade: listen:on bind:to point:to point:at resolve:to redirect:to expire:* end:on end:in end:at
  start:at start:on start:in begin:at begin:on begin:in open:at close:at due:* schedule:for schedule:on schedule:at
  hold:in hold:at hold:on born:* die:* bury:* found:in establish:in invent:in cost: weigh: equal: measure:in paint:
  encode:in encode:as format:as mount:at calibrate:against tune:to register:in incorporate:in mature:*
  originate:* renew:on renew:in stand:at lease:from rent:from bill:in power:by cool:by heat:by fuel:by
  schedule:in staff:by command:by oversee:by host:under install:at install:in install:under archive:in file:under
  classify:as express:in quote:in settle:in record:in print:on bake:at peg:to index:to insure:by insure:with
  underwrite:by audit:by service:by depart:from depart:at board:at spawn:at spawn:in wire:to plug:into route:through
  route:via terminate:at define:in configure:in track:in seat:at admit:to retire:in launch:on`,
);
const USUALLY_ONE = wordSet(
  `use run work belong:to play employ:by found:by create:* develop:* make:* produce:* design:by build:* write:* direct:by
  publish:by study:* supply:by provide:by come:from cause:by send:* deploy:* save:* log:to pay:*
  meet:* return prefer drive teach stay:* serve:from serve:by serve:on ship:from ship:by ship:via ship:through
  depart:* leave:* arrive:* know:as target follow buy:from source:from`,
);
/** Verbs that list what is on offer, so that even a number is one choice among several. */
const OFFERING = wordSet(
  `support accept offer sell stock expose emit include detect recognise recognize understand cover feature list
  provide throw raise ignore block reject import export compatible available suitable certify approve fit
  fail break crash hang occur interact conflict like love hate enjoy know visit`,
);
const MANY = wordSet(
  `have contain need require depend rely allow permit take hold carry show display read call send receive handle check
  validate test warn log track monitor speak attend treat cause prevent affect drop
  grant give add remove create produce generate make serve own manage maintain lead teach eat wear collect publish
  subscribe integrate connect talk ship deliver fly stop apply work:with link mention protect trigger unlock invest
  trade buy help fix review install load write allergic immune resistant vulnerable sensitive responsible eligible
  good bad able capable similar familiar interested use:by use:for use:in use:to member part friend train qualify`,
);
/** Verbs whose arity the lists above leave open, known so that they can be told from nouns. */
const OTHER_VERBS = wordSet(
  `last retry wait fire spin draw charge seat deal restore refresh rotate reset go get put avoid clean wash store
  keep commit push merge rebase squash edit delete enable disable lock restart ask tell turn move switch change sign
  share cache mix label place fill heat cool print scan book submit release replace update upgrade`,
);
const VERBS = wordSet(
  [ONE, USUALLY_ONE, OFFERING, MANY, OTHER_VERBS].map(({ text }) => text.replaceAll(":", " :")).join(""),
);

/** Nouns for a property: what follows "is" fills it, and does not describe it. */
const PROPERTIES = wordSet(
  `address adhesive algorithm allowance amount anaesthetic anesthetic antibiotic approach balance binder branch brand
  budget cadence cap capacity capital catalyst category ceiling choice cipher class coating codec command compiler
  coolant count criterion currency cutoff cycle date day deadline default delimiter depth destination directory
  distance dosage dose duration dye electrolyte email encoding endpoint entrypoint fee filler finish firmware flavor
  flavour font format formula framework frequency fuel gas goal grade hash headquarters height hostname id ink
  interval language layout length licence license life lifetime limit locale location lubricant margin material
  maximum measure mechanism medium method metric minimum name number origin paint password path pattern period point
  policy port position prefix premium price primer procedure protocol quorum quota range rate ratio region resin
  resolution revision role runtime salary scale scheme scope score sedative separator sequence shape shell size
  slogan slot source speed stain standard strategy style substrate suffix target tariff technique temperature term
  threshold time timeout timezone title topic topology total transport treatment type unit url value variety version
  voltage weight width window zone`,
);
/** Nouns for an office or a part. A name fills one, but another word may only describe the person or thing in it. */
export const ROLES = wordSet(
  `agent arbiter area author backend bank base buffer captain carrier ceo chair chairman channel coach
  code connector contact courier crop custodian database director driver editor engine fabric fluid folder frame
  grain head holder home host indicator instrument insurer interface key lead leader liquid manager mascot metal
  minister model officer oil order owner packaging plan platform president provider reagent room route rule schedule
  shift site solvent spot supervisor supplier surface system tool vendor venue weapon wood`,
);
export const ATTRIBUTES = wordSet(PROPERTIES.text + ROLES.text);
/** Attributes whose values are often adjectives. */
export const QUALITIES = wordSet(
  `status state mode level priority severity colour color theme setting difficulty tier stage phase rating rank
  visibility orientation condition outlook classification polarity alignment diagnosis`,
);
/** Modifiers that single one thing out. */
export const SINGLING = wordSet(
  "favourite favorite default primary main current preferred official standard only chief active designated assigned chosen usual",
);
/** Nouns of which a subject often has several. */
export const SEVERAL = wordSet(
  `child son daughter sibling brother sister parent cousin friend colleague member neighbour neighbor customer client
  dependency feature symptom example option alternative hobby skill allergy effect risk problem issue bug lesson
  advantage benefit drawback requirement reason fix workaround trick catch gotcha`,
);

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

/** `preposition` is empty for a direct object. */
export function arityOf(verb: string, preposition: string, passive: boolean): Arity {
  const relation = `${verb}:${preposition}`;
  // "is called Atlas" names the subject; "calls Atlas" does not.
  const isNaming = preposition === "" && verb !== "cost" && verb !== "weigh" && verb !== "equal";
  if ((ONE.has(relation) && (passive || !isNaming)) || ONE.has(`${verb}:*`)) return "one";
  // A shop is closed on several days, though a ballot closes on one.
  if (MANY.has(relation) || (passive && /^(?:open|close):on$/.test(relation))) return "many";
  if (USUALLY_ONE.has(relation) || USUALLY_ONE.has(verb)) return "usually-one";
  if (preposition !== "" && USUALLY_ONE.has(`${verb}:*`)) return "usually-one";
  return MANY.has(verb) || OFFERING.has(verb) ? "many" : "unknown";
}

/** Whether a verb in the past tense tells of something that cannot happen to its subject again. */
export function happensOnce(verb: string): boolean {
  return ["born", "die", "bury", "found", "establish", "invent", "write", "incorporate"].includes(verb);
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
