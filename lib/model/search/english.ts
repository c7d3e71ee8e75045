import { stem } from "porter2";
import { cached } from "../lists.js";

const STOP_WORDS = new Set(
  `a about also am an and any are as at be been being both but by can could did do does doing during each for from had
  has have having he her hers him his how i if in into is it its just me might my of on or our she should so some such
  than that the their them then there these they this those to too us very was we were what when where which while who
  whom whose why will with would you your`.split(/\s+/),
);

// Forms that are commoner as another word ("left", "bit", "saw", "lay") are left out.
const IRREGULAR_FORMS = `become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought
  catch:caught child:children choose:chose,chosen come:came criterion:criteria deal:dealt draw:drew,drawn
  drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found
  fly:flew,flown foot:feet forbid:forbade,forbidden forget:forgot,forgotten freeze:froze,frozen get:got,gotten
  give:gave,given go:goes,went,gone grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held index:indices
  keep:kept know:knew,known lead:led learn:learnt lose:lost make:made man:men matrix:matrices mean:meant meet:met
  mouse:mice override:overrode,overridden overwrite:overwrote,overwritten pay:paid person:people rebuild:rebuilt
  rerun:reran rewrite:rewrote,rewritten ride:rode,ridden run:ran say:said see:seen seek:sought sell:sold send:sent
  shoot:shot show:shown sing:sang,sung sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood
  steal:stole,stolen stick:stuck swim:swam,swum take:took,taken teach:taught tell:told think:thought
  throw:threw,thrown understand:understood wake:woke,woken wear:wore,worn win:won woman:women write:wrote,written `;

/** Whether a term says too little to rank by. */
export function isStopWord(term: string): boolean {
  return STOP_WORDS.has(term);
}

const CACHED_STEMS = 4096;
const stems = new Map<string, string>();

/** The stem shared by the forms of a lower-case English word. Any other word is returned as it is. */
export function stemOf(word: string): string {
  if (stems.size >= CACHED_STEMS) stems.clear();
  return cached(stems, word, () => findStem(word));
}

function findStem(word: string): string {
  if (word.length < 3 || STOP_WORDS.has(word) || !/^[a-z]+$/.test(word)) return word;
  const stemmed = stem(baseForm(word));
  // "willing" and "ones" must stay searchable although their stems spell stop words.
  return STOP_WORDS.has(stemmed) ? word : stemmed;
}

/** Searches the table as text, which spares a cold search from building a map for a handful of words. */
function baseForm(word: string): string {
  for (let at = IRREGULAR_FORMS.indexOf(word); at >= 0; at = IRREGULAR_FORMS.indexOf(word, at + 1)) {
    if (at > 0 && ":,".includes(IRREGULAR_FORMS[at - 1]) && ", \n".includes(IRREGULAR_FORMS[at + word.length])) {
      return IRREGULAR_FORMS.slice(IRREGULAR_FORMS.lastIndexOf(" ", at) + 1, IRREGULAR_FORMS.lastIndexOf(":", at));
    }
  }
  return word;
}
