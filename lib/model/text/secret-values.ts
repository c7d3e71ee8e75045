/** Tells a secret from the placeholders, names and plain words that stand in the same places. */

/** The character before a value, and the start of what follows it. */
export interface Surroundings {
  before: string;
  after: string;
}

/** Words that stand for a password in examples, and the defaults of local development images. */
const STOCK_PASSWORD =
  /^(?:pass|password|passwd|pwd|pw|secret|token|pat|postgres|root|admin|guest|test|user|dev|mysql|redis|bar|p|changeit)$/i;

export function isPlaceholder(value: string): boolean {
  return /^(\$[{(]|\$[A-Z_]+$|\$[a-z_]+$|[<{[*…]|%\w+%$|%s$|[A-Z]+(_[A-Z]+)+$|x+$)|\.\.\.|xxxx|example|change_?me|redacted|placeholder|^(your|my)[_-]?(pass|secret|token|key|api)/i.test(
    value,
  );
}

/** Documentation fills a token's shape with one repeated character, or says that it is an example. */
export function isIssued(value: string): boolean {
  return !/x{12}|\*{4}|EXAMPLE|your[_-]/i.test(value);
}

export function isUrlPassword(value: string): boolean {
  return !isPlaceholder(value) && !STOCK_PASSWORD.test(value);
}

function isLocation(value: string): boolean {
  return /^(\.{0,2}\/\w+\/|\.\/|~\/|\w+:\/\/|arn:|\d{4}-\d\d-\d\d)/.test(value);
}

/** Most of a name such as `refreshAccessToken` lies in pieces that can be spoken. */
function isUnspeakable(letters: string): boolean {
  const pieces = letters.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const spoken = pieces.filter(
    (piece) =>
      /^(?:id|db|to|of|by|is|in|on|jwt|csrf|xsrf|https?|html|ss[hl]|tls|s?ql|pwd|cfg|ctx|str|npm|gcp|kms|smtp)$/i.test(
        piece,
      ) ||
      (piece.length > 2 &&
        /[aeiouy]/i.test(piece) &&
        !/[^aeiouy]{6}|q[^ul]|j[^aeiousw]|[^aeiouyn]x|v[^aeiouysc]/i.test(piece)),
  );
  const isChoppy = pieces.length >= 4 && pieces.length * 2.7 > letters.length;
  return isChoppy || spoken.join("").length < 0.6 * letters.length;
}

/** Random text switches between letters, digits and cases far more often than names, paths and versions do. */
export function looksRandom(value: string): boolean {
  if (isPlaceholder(value) || isLocation(value)) return false;
  const letters = /^([a-z]{12,})[.!?]?$/i.exec(value)?.[1];
  if (letters) return isUnspeakable(letters);
  if (!/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const switches = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return switches >= Math.max(3, Math.min(value.length, 60) / 5);
}

/** For a place where nothing but a password can stand. */
export function isPassword(value: string): boolean {
  const isVariable = /^\\?\$(?:[{(]|\d$|env:|[A-Z_][A-Z\d_]*$|[a-z_]+$|[a-z]+[A-Z][a-z]+$)|^-|^\w+\(/.test(value);
  const isNamed =
    /^[a-z_. -]+$/i.test(value) &&
    /pass(?:w|phrase|$)|pwd|secret|token|key$|test|dummy|fake|sample|local|^(?:true|false|null|none|undefined|string|value|empty|unset|always|never|auto|enabled|disabled)$/i.test(
      value,
    );
  const isPorts = /^(?:[\d.]+:)*\d{1,5}(?::\d{1,5})?(?:\/(?:tcp|udp))?$/.test(value);
  return value.length > 3 && isUrlPassword(value) && !isLocation(value) && !isVariable && !isNamed && !isPorts;
}

const JOINING_WORD =
  /^(?:an?|and|or|the|of|to|in|on|at|by|for|per|as|is|not?|non|with(?:out)?|from|only|instead|because|unless|together|before|after|flags?|options?|arguments?|parameters?|switch|anymore|directly)$/i;

/** How a password is kept or made, which is what a sentence most often says of it. */
const TECHNIQUE =
  /^(?:base|sha|md|aes|rsa|utf|argon|pbkdf|oauth|ipv|v)-?\d|^(?:1password|[2m]fa|k8s|s3|ec2|scram)\b|^\d+(?:[-+–]|(?:ch|bit|byte|d$|h$))|(?:ed|able|less|only|specific|sensitive|dependent|use|safe|aware|long)$/i;

/** Whether a word could not be part of a sentence about passwords. */
function standsOut(value: string): boolean {
  if (looksRandom(value)) return true;
  if (TECHNIQUE.test(value) && value.split("-").length < 4) return false;
  if (/^[a-z_][\w@-]*(?:\.[a-z_]+\d?)+$|^[A-Z]{2,}-\d|[([<]|^[a-z-]+(?:\/[a-z-]+)+$/i.test(value)) return false;
  const words = value.split(/[-_]|(?<=[a-z])(?=[A-Z])/);
  if (words.length > 2 && !words.some((word) => JOINING_WORD.test(word))) return true;
  return value.length > 5 && /\d|[a-z][!@#$%^&+][a-z]/i.test(value);
}

/** For the word after a flag, which in a sentence about that flag is just the next word. */
export function isPasswordArgument(value: string, { before, after }: Surroundings): boolean {
  if (!isPassword(value)) return false;
  if (/["'=]/.test(before) || standsOut(value)) return true;
  return !JOINING_WORD.test(value) && /^(?:`| --?[a-z]| (?:ssh|scp|sftp|rsync) )/i.test(after);
}

/** For the word after "the password is". */
export function isStatedPassword(value: string, { before, after }: Surroundings): boolean {
  if (!isPassword(value)) return false;
  if (/["'`]/.test(before) && after[0] === before && /^[A-Z]?[a-z]{6,}$/.test(value))
    return (
      !TECHNIQUE.test(value) && !/^(?:optional|invalid|incorrect|missing|mandatory|hidden|[bs]crypt)$/i.test(value)
    );
  // An adjective has its noun behind it: "the password is Argon2-hashed text".
  return (
    standsOut(value) &&
    (/\d/.test(value) ||
      !/^ (?!(?:and|but|for|on|in|until|so|now|as|since|if|because|when|while|unless|though|which|at|with|from|by|or|there|here|today)\b)[a-z]/.test(
        after,
      ))
  );
}
