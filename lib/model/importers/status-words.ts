/** The words of a status, as the sources of patterns. */

export const AGREED = "accepted|approved|adopted|decided|active|implemented|amended|reinstated";
export const PENDING =
  "proposed|provisional|tentative|draft|pending|(?:in|under) (?:review|discussion)|on hold|deferred|vorgeschlagen|proposée?|propuest[oa]|propost[oa]";
export const ENDED: string = [
  "super[sc]ee?ded|replaced|rejected|deprecated|obsoleted?|withdrawn|abandoned|retired|declined|revoked|reverted",
  "reversed|cancell?ed|archived|outdated|not accepted",
  "abgelehnt|abgelöst|ersetzt|veraltet|verworfen|remplacée?|rejetée?|dépréciée?|obsolète",
  "(?:reemplazad|sustituid|substituíd|rechazad|rejeitad|obsolet)[oa]|已?(?:废弃|取代|拒绝)|廃止|却下|대체됨|폐기됨",
].join("|");

const STATUS_ALONE = new RegExp(
  `^\\P{L}*(?:part(?:ly|ially) )?(?:${AGREED}|${PENDING}|${ENDED})(?:\\P{L}*$| (?:by \\S*\\d|by$|in part|in favou?r|on \\d))`,
  "iu",
);

/** Whether a phrase is a status, as "Rejected" is and "Rejected payments" is not. */
export function isStatus(phrase: string): boolean {
  return STATUS_ALONE.test(phrase);
}
