import { stemOf } from "./english.js";

/**
 * Software shorthand that is not simply the start of its word; prefix matching already finds "config" and "repo".
 * Each entry lists spellings of one thing.
 */
const ABBREVIATIONS = ` a11y,accessibility authn,authentication authz,authorization cfg,config,configuration ctx,context
  db,dbs,database deps,dependency dir,directory env,environment fn,func,function i18n,internationalization
  id,ids,identifier img,image js,javascript k8s,kubernetes md,markdown msg,message
  o11y,observability pg,postgres,postgresql pkg,package pwd,passwd,password py,python src,source svc,service
  tmp,temp,temporary ts,typescript tx,txn,transaction ws,websocket yml,yaml `;

/** The terms for the other spellings of a term, short or long. */
export function otherSpellings(term: string): string[] {
  // A stem is the start of its word, but for a last letter that stemming may have changed.
  const start = term.slice(0, Math.max(2, term.length - 1));
  if (!ABBREVIATIONS.includes(start)) return [];
  return ABBREVIATIONS.split(/\s+/)
    .filter((entry) => `,${entry}`.includes(`,${start}`))
    .map((entry) => entry.split(",").map(stemOf))
    .filter((stems) => stems.includes(term))
    .flat()
    .filter((other) => other !== term);
}
