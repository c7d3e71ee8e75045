export interface Credential {
  /** What it is, in words fit for a message: "GitHub token". */
  kind: string;
  index: number;
  length: number;
}

interface Rule {
  kind: string;
  /** Lower-case text, one of which every match holds. Clean text then never pays for compiling the pattern. */
  cues: readonly string[];
  /** The last group is the secret and ends the match. Repeats that can fail are bounded, which keeps a scan linear. */
  pattern: RegExp;
  isSecret: (value: string) => boolean;
}

function token(kind: string, cues: string, pattern: RegExp): Rule {
  return { kind, cues: cues.split(" "), pattern, isSecret: isIssued };
}

const RULES: readonly Rule[] = [
  {
    kind: "private key",
    cues: ["private key"],
    // The header alone is talk. Key material may follow real line breaks or the escaped ones of a JSON string.
    pattern:
      /(-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s>]|\\[rn]){0,40}(?:[A-Z][\w-]{1,20}: [^\n]{0,80}\n\s{0,20}){0,3}[A-Za-z0-9+/]{32}(?:[A-Za-z0-9+/=\s\\>]{0,20000}-----END [A-Z0-9 ]{0,40}-----|[A-Za-z0-9+/=\s\\>]*))/g,
    isSecret: () => true,
  },
  token("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", /(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/g),
  token("GitLab token", "glpat- gldt- glrt- glptt-", /\b(gl(?:pat|dt|rt|ptt)-[\w-]{20,})/g),
  token("AWS access key", "akia asia", /\b((?:AKIA|ASIA)[A-Z0-9]{16})\b/g),
  token("Anthropic API key", "sk-ant-", /\b(sk-ant-[\w-]{24,})/g),
  token("OpenAI-style API key", "sk-", /\b(sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{24,}|[A-Za-z0-9]{24,}))/g),
  token("Stripe key", "k_live_ k_test_ whsec_", /\b((?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,})/g),
  token("Slack token", "xox xapp-", /\b((?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{18,})/g),
  token("Slack webhook", "hooks.slack.com", /hooks\.slack\.com\/services\/(T\w{6,14}\/B\w{6,14}\/\w{20,})/g),
  token("Discord webhook", "/api/webhooks/", /discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/([\w-]{50,})/g),
  token("Google credential", "aiza gocspx- ya29.", /\b(AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w-]{40,})/g),
  token("npm token", "npm_", /\b(npm_[A-Za-z0-9]{36,})/g),
  token("PyPI token", "pypi-age", /\b(pypi-AgE[\w-]{50,})/g),
  token("Hugging Face token", "hf_", /\b(hf_[A-Za-z0-9]{34,})/g),
  token("SendGrid key", "sg.", /\b(SG\.[\w-]{20,24}\.[\w-]{40,})/g),
  token("Shopify token", "shpat_ shpca_ shppa_ shpss_", /\b(shp(?:at|ca|pa|ss)_[a-f0-9]{32,})/g),
  token("DigitalOcean token", "_v1_", /\b(do[opr]_v1_[a-f0-9]{64,})/g),
  token("Docker token", "dckr_pat_", /\b(dckr_pat_[\w-]{24,})/g),
  token("Vault token", "hvs. hvb.", /\b(hv[sb]\.[\w-]{24,})/g),
  token("Linear key", "lin_api_", /\b(lin_api_[A-Za-z0-9]{32,})/g),
  token("Groq key", "gsk_", /\b(gsk_[A-Za-z0-9]{48,})/g),
  token("age secret key", "age-secret-key-1", /(AGE-SECRET-KEY-1[A-Z0-9]{50,})/g),
  token("JSON web token", ".eyj", /(?<![\w-])(eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{16,})/g),
  {
    kind: "password in a URL",
    cues: ["://"],
    pattern: /:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})(?=@[\w[${<])/g,
    isSecret: (value) => !isPlaceholder(value) && !STOCK_PASSWORDS.includes(value.toLowerCase()),
  },
  {
    kind: "authorization header",
    cues: ["bearer ", "basic "],
    pattern: /\b(?:bearer|authorization["']?: ["']?basic) ([\w.~+/=-]{20,})/gi,
    isSecret: looksRandom,
  },
  {
    kind: "assigned password or key",
    cues: ["passw", "passphrase", "pwd", "secret", "token", "key"],
    pattern:
      /(?:passw(?:or)?d|passphrase|pwd|secret|token|(?:api|access|secret|private|account)[_ -]?key)["'`]?(?:[ \t]{0,4}(?:=>|:=|[:=])| is )[ \t]{0,4}["'`]?([^\s"'`,;&()]{8,})/gi,
    isSecret: looksRandom,
  },
];

const CUES = RULES.flatMap(({ cues }) => cues);
/** A one-letter password in a URL with no scheme or user. */
const SHORTEST_MATCH = "://:p@h".length;

/** Words that stand for a password in examples, and the defaults of local development images. */
const STOCK_PASSWORDS: readonly string[] =
  "pass password passwd pwd pw secret token pat postgres root admin guest test user dev mysql redis bar p".split(" ");

function isPlaceholder(value: string): boolean {
  return /^(\$[{(]|\$[A-Z_]+$|\$[a-z_]+$|[<{[*…]|%\w+%$|%s$|[A-Z]+(_[A-Z]+)+$|x+$)|\.\.\.|xxxx|example|change_?me|redacted|placeholder|^(your|my)[_-]?(pass|secret|token|key|api)/i.test(
    value,
  );
}

/** Documentation fills a token's shape with one repeated character, or says that it is an example. */
function isIssued(value: string): boolean {
  return !/x{12}|\*{4}|EXAMPLE|your[_-]/i.test(value);
}

/** Random text switches between letters, digits and cases far more often than names, paths and versions do. */
function looksRandom(value: string): boolean {
  if (isPlaceholder(value) || /^(\.{0,2}\/\w+\/|~\/|\w+:\/\/|arn:|\d{4}-\d\d-\d\d)/.test(value)) return false;
  if (!/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const switches = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return switches >= Math.max(3, Math.min(value.length, 60) / 5);
}

/** The credentials in a text, in order and without overlaps. Talk about secrets and placeholders are not found. */
export function findCredentials(text: string): Credential[] {
  if (text.length < SHORTEST_MATCH) return [];
  const lower = text.toLowerCase();
  const cued = new Set(CUES.filter((cue) => lower.includes(cue)));
  if (!cued.size) return [];
  const found: Credential[] = [];
  for (const { kind, cues, pattern, isSecret } of RULES) {
    if (!cues.some((cue) => cued.has(cue))) continue;
    for (const { 0: whole, 1: value, index } of text.matchAll(pattern)) {
      if (isSecret(value)) found.push({ kind, index: index + whole.length - value.length, length: value.length });
    }
  }
  const merged: Credential[] = [];
  for (const next of found.sort((a, b) => a.index - b.index)) {
    const last = merged.at(-1);
    if (!last || next.index >= last.index + last.length) merged.push(next);
    else last.length = Math.max(last.length, next.index + next.length - last.index);
  }
  return merged;
}

/** The text with each credential replaced by `[redacted <kind>]`. Line numbers stay as they were. */
export function maskCredentials(text: string): string {
  let masked = "";
  let from = 0;
  for (const { kind, index, length } of findCredentials(text)) {
    const lineBreaks = text.slice(index, index + length).replace(/[^\n]+/g, "");
    masked += `${text.slice(from, index)}[redacted ${kind}]${lineBreaks}`;
    from = index + length;
  }
  return masked + text.slice(from);
}
