/**
 * Software shorthand that is not simply the start of its word; prefix matching already finds "config" and "repo".
 * Each entry lists spellings of one thing.
 */
const ABBREVIATIONS = ` a11y,accessibility authn,authentication authz,authorization cfg,config,configuration ctx,context
  db,dbs,database deps,dependency dir,directory env,environment fn,func,function i18n,internationalization
  id,ids,identifier img,image js,javascript k8s,kubernetes l10n,localization md,markdown msg,message
  o11y,observability pg,postgres,postgresql pkg,package pwd,passwd,password py,python src,source svc,service
  tmp,temp,temporary ts,typescript tx,txn,transaction ws,websocket yml,yaml `;

/** The other spellings of a lower-case word, short or long. */
export function otherSpellings(word: string): string[] {
  if (!ABBREVIATIONS.includes(word)) return [];
  const entry = ABBREVIATIONS.split(/\s+/).find((spellings) => `,${spellings},`.includes(`,${word},`));
  return entry?.split(",").filter((spelling) => spelling !== word) ?? [];
}
