import {
  isIssued,
  isPassword,
  isPasswordArgument,
  isStatedPassword,
  isUrlPassword,
  looksRandom,
  type Surroundings,
} from "./secret-values.js";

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
  isSecret: (value: string, surroundings: Surroundings) => boolean;
}

function token(kind: string, cues: string, pattern: RegExp): Rule {
  return { kind, cues: cues.split(" "), pattern, isSecret: isIssued };
}

/** One shell word: all that is inside quotes, or else up to a space, less the punctuation of a sentence around it. */
const WORD = /["']?((?<=")[^"\n]{1,200}(?=")|(?<=')[^'\n]{1,200}(?=')|[^\s"'`]*[^\s"'`.,;:)\\])/.source;
/** The arguments between a program and one of its flags, which may go on over continued lines. */
const ARGUMENTS = /(?:[^\n|;&`.,]|[.,](?! )|(?<=\\\r?)\n){0,300}?[ \t]/.source;

/** A password that follows `lead`. */
function password(kind: string, cues: string, lead: RegExp, isSecret: Rule["isSecret"]): Rule {
  return { kind, cues: cues.split(","), pattern: new RegExp(lead.source + WORD, `g${lead.flags}`), isSecret };
}

const ON_COMMAND_LINE = "password on a command line";

/** A password that follows a flag of certain programs. The same flag means other things to others. */
function argument(programs: string, flag: RegExp, isSecret: Rule["isSecret"] = isPasswordArgument): Rule {
  const program = `(?<![\\w.-])(?<!(?<!bin)/)(?:${programs.replaceAll(",", "|")})[a-z_-]{0,12}(?:\\.exe)?(?=[ \\t])`;
  return password(ON_COMMAND_LINE, programs, new RegExp(`${program}${ARGUMENTS}(?:${flag.source})`), isSecret);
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
  // As it stands in a name that was made from it.
  {
    kind: "AWS access key",
    cues: ["akia", "asia"],
    pattern: /\b((?:akia|asia)[a-z0-9]{16})\b/g,
    isSecret: (value) => looksRandom(value) || looksRandom(value.replace(/\d/g, "")),
  },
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
    isSecret: isUrlPassword,
  },
  {
    kind: "authorization header",
    cues: ["bearer ", "basic "],
    pattern: /\b(?:bearer|authorization["']?: ["']?basic) ([\w.~+/=-]{20,})/gi,
    isSecret: looksRandom,
  },
  {
    kind: "assigned password or key",
    cues: ["passw", "passphrase", "_pass", "pwd", "secret", "token", "key"],
    pattern:
      /(?:passw(?:or)?d|passphrase|_pass|pwd|secret|token|(?:api|access|secret|private|account)[_ -]?key)["'`]?(?:[ \t]{0,4}(?:=>|:=|[:=])| is )[ \t]{0,4}["'`]?([^\s"'`,;&()]{8,})/gi,
    isSecret: looksRandom,
  },
  password(
    "assigned password or key",
    "passw,passphrase,_pass,_pwd,cli_auth",
    /(?:PASSW(?:OR)?D|PASSPHRASE|_PASS|_PWD|REDISCLI_AUTH)=/,
    isPassword,
  ),
  password("assigned password or key", "sshpass=", /SSHPASS=/, isPassword),
  {
    kind: "password in a connection string",
    cues: [";password=", "; password=", ";pwd="],
    pattern: /; ?(?:Password|P[wW][dD])=([^\s;"'`]+)/g,
    isSecret: isPassword,
  },
  {
    kind: ON_COMMAND_LINE,
    cues: ["--password-stdin"],
    pattern: /echo (?:-n )?["']?([^\s"']{4,200})(?=["']? ?\|[^\n|]{0,200}--password-stdin)/g,
    isSecret: isPassword,
  },
  argument("mysql,mariadb,7z,unrar", /-p(?!(?:rint0?|rune|erm|ath|ort|arallel)\b)/, isPassword),
  argument("curl", /(?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:/, isPassword),
  argument("smbclient,rpcclient", /(?:-U ?|--user[ =])["']?[^\s%"']{1,100}%/, isPassword),
  // Only as its first flag: the program that it runs has a -p of its own.
  password(ON_COMMAND_LINE, "sshpass", /sshpass (?:-v )?-p ?/, isPasswordArgument),
  argument("docker login,podman login,registry login,az login,oc login,cf login,mongo,cqlsh", /-p[ =]/),
  argument("redis-cli,valkey-cli", /-a /),
  argument("sqlcmd,bcp,mosquitto_,zip,unzip,ipmitool", /-P ?/),
  argument("ldap", /-w /),
  argument("htpasswd", /-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:[^\s`]{1,100} ){1,4}(?=[^\s`]{1,200}(?:[`\r\n]|$))/),
  password(ON_COMMAND_LINE, "http -a,https -a,--auth", /(?:https? -a|--auth)[ =]["']?[^\s:"']{1,100}:/, isPassword),
  password(ON_COMMAND_LINE, " pass:", /-(?:pass(?:in|out|word)?) pass:/, isPassword),
  password(
    ON_COMMAND_LINE,
    "-pass,-pwd,requirepass,storepass,keypass",
    /(?<![\w-])(?:--(?!no-|ask-|prompt-)(?:[a-z]{1,20}-){0,3}(?:passw(?:or)?d|passphrase)|--(?:pass|pwd|requirepass)|-(?:password|storepass|keypass))(?:=| {1,4})/i,
    isPasswordArgument,
  ),
  password(
    "key on a command line",
    "-token,-secret,-key,-apikey",
    /-(?:token|secret|(?:api|access|secret)-?key) /,
    (value) => !value.includes("=") && looksRandom(value),
  ),
  password(
    "password in SQL",
    "identified ,password '",
    /(?:identified (?:with \w{1,40} )?by|(?:with|login|encrypted|(?:user|role) \S{1,64}) password) (?=')/i,
    isPassword,
  ),
  password(
    "stated password",
    "password,passphrase,passcode",
    /pass(?:word|phrase|code)(?:(?: (?:for|of|to|on|in|at)(?: [^\s,;]{0,39}[^\s,;.]){1,5}?)?(?: (?:is|was|remains|has been)(?: (?:now|still|always|currently|just))?(?: (?:set|changed|reset) to)?:?|["'*]{0,2}:)| =|(?<=(?:set|changed?) (?:[\w-]{1,20} ){0,3}password) to)[ *]{1,4}[`“‘]?/i,
    isStatedPassword,
  ),
  password(
    "stated password",
    "password ",
    /(?:with|using|and|use)(?: the)? password `?/i,
    (value, around) => /\d/.test(value) && isStatedPassword(value, around),
  ),
  password("stated password", "password ", /password `?/i, (value) => /\d/.test(value) && looksRandom(value)),
  {
    kind: "stated password",
    cues: [" password"],
    pattern:
      /(?<![^\s"'`])([^\s"'`]{8,200})(?=["'`]? is (?:the|our|my) (?:[\w-]{1,20} ){0,2}password(?:[.,;]| (?:for|of|to|on) |$))/gm,
    isSecret: looksRandom,
  },
];

/** One pass over clean text is quicker than a search for each cue. */
const ANY_CUE = new RegExp(RULES.flatMap(({ cues }) => cues.map((cue) => cue.replaceAll(".", "\\."))).join("|"));
/** A one-letter password in a URL with no scheme or user. */
const SHORTEST_MATCH = "://:p@h".length;

/** The credentials in a text, in order and without overlaps. Talk about secrets and placeholders are not found. */
export function findCredentials(text: string): Credential[] {
  if (text.length < SHORTEST_MATCH) return [];
  const lower = text.toLowerCase();
  if (!ANY_CUE.test(lower)) return [];
  const found: Credential[] = [];
  for (const { kind, cues, pattern, isSecret } of RULES) {
    if (!cues.some((cue) => lower.includes(cue))) continue;
    for (const { 0: whole, 1: value, index } of text.matchAll(pattern)) {
      const end = index + whole.length;
      const start = end - value.length;
      if (isSecret(value, { before: text.charAt(start - 1), after: text.slice(end, end + 12) }))
        found.push({ kind, index: start, length: value.length });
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
