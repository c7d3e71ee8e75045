import type { Text } from "../../model/record/own-title.js";
import { comparedTerms } from "../../model/rule/likeness.js";
import { readClaim, subjectWords } from "../../model/rule/rewrite-rule.js";
import { isEveryday } from "../../model/search/everyday.js";
import { textKey } from "../../model/text/same-text.js";
import type { Traits } from "./sketch.js";

/** A longer text would set most bits of its sketch, and is found by its title alone. */
const LONGEST_COMPARED = 1000;

/** What the rivals of a memory are found by. */
export function traitsOf(text: Text, claim = readClaim(text.body)): Traits {
  const all = comparedTerms(text.body);
  const terms = text.body.length > LONGEST_COMPARED ? new Set<string>() : all;
  const statement = claim?.statement;
  const topic = claim ? subjectWords(claim) : [];
  const isChange = statement && (statement.former.length > 0 || statement.relation.verb === "change");
  // "Never commit secrets" speaks against what commits secrets, not against all that commits.
  const [denied] = statement?.negated ? comparedTerms(statement.value.map((word) => word.text).join(" ")) : [];
  const targets = isChange || statement?.negated ? [...topic, ...(denied ? [denied] : [])] : [];
  return {
    title: textKey(text.title),
    subject: statement && topic.length ? topic.toSorted().join(" ") : null,
    terms,
    targets: targets.filter((term) => terms.has(term)),
    telling: [...all]
      .filter((term) => !isEveryday(term))
      .sort()
      .join(),
  };
}
