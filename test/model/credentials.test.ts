import { expect, test } from "vitest";
import { findCredentials, maskCredentials } from "../../lib/model/text/credentials.js";

const random = (length: number): string => "q7Zk2Vb9Xm4Tc8Rw".repeat(8).slice(0, length);
const WORD = ["marma", "lade"].join("");
const PHRASE = ["purple", "walrus", "engine", "saddle"].join("-");
const KEY_HEADER = ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" ");

test.each([
  ["GitHub token", "use ", `ghp_${random(36)}`, "."],
  ["GitHub token", "token=", `github_pat_${random(82)}`, ""],
  ["GitLab token", "", `glpat-${random(20)}`, ""],
  ["AWS access key", "(", `AKIA${random(16).toUpperCase()}`, ")"],
  ["Anthropic API key", "", `sk-ant-api03-${random(90)}`, ""],
  ["OpenAI-style API key", "", `sk-proj-${random(60)}`, ""],
  ["Slack token", "", `xoxb-1234-${random(24)}`, ""],
  ["npm token", "", `npm_${random(36)}`, ""],
  ["JSON web token", "Bearer ", `eyJ${random(20)}.eyJ${random(20)}.${random(40)}`, ""],
  ["password in a URL", "postgres://app:", "hunter2", "@db.internal/app"],
  ["assigned password or key", 'DB_PASSWORD="', random(12), '"'],
  ["assigned password or key", "aws_secret_access_key = ", `${random(20)}/${random(19)}`, ""],
  ["assigned password or key", "DB_PASSWORD=", ["KqzVbn", "RtwLpXmHsd"].join(""), ""],
  ["assigned password or key", "api_key: ", ["hTbWoq", "ZrNaKdLmEyxP"].join(""), ""],
  ["assigned password or key", "PGPASSWORD=", WORD, " psql"],
  ...[
    ["mysql -p", random(16), ""],
    ["Run `/usr/bin/mysqldump -h db.internal -u app \\\n  -p", WORD, " shop`"],
    ["mariadb -p'", PHRASE.replaceAll("-", " "), "' shop"],
    ["curl -u admin:", random(16), " https://ci.internal"],
    ['curl -X POST https://ci.internal -sSu "admin:', WORD, '"'],
    ["deploy --password ", random(10), "."],
    ["deploy --db-password=", WORD, ""],
    ["deploy --password ", WORD, " --verbose"],
    ["sshpass -p ", WORD, " ssh -p 2222 host"],
    ["docker login -u ci -p ", PHRASE, " registry.internal"],
    ["redis-cli -h cache -a ", `${WORD}7`, " ping"],
    ["mongosh -u app -p '", WORD, "'"],
    ["sqlcmd -U sa -P ", random(12), ""],
    ["ldapsearch -x -w ", random(12), ""],
    ["smbclient //files/share -U app%", WORD, ""],
    ["htpasswd -bc users app ", random(12), ""],
    ["openssl pkcs12 -passin pass:", WORD, ""],
    ["keytool -list -storepass ", random(12), ""],
  ].map((parts) => ["password on a command line", ...parts]),
  ["password in a connection string", "Server=db;Password=", WORD, ";Pooling=true"],
  ["password on a command line", "echo ", WORD, " | docker login --password-stdin"],
  ["key on a command line", "vercel --token ", random(24), ""],
  ["password in SQL", "CREATE USER app IDENTIFIED BY '", WORD, "';"],
  ...[
    ["The staging password is ", PHRASE, "."],
    ["The password for the admin account is ", `${WORD}7`, " until March."],
    ['The wifi passphrase is now "', WORD, '".'],
    ["The root password was changed to `", PHRASE, "`."],
    ["Password: ", PHRASE, ""],
    ["Log in with the password ", `${WORD}7`, "."],
    ["machine ci login app password ", random(16), ""],
    ["", random(16), " is the staging password."],
  ].map((parts) => ["stated password", ...parts]),
])("a %s is found and masked", (kind, before, secret, after) => {
  const text = before + secret + after;
  expect(findCredentials(text)).toEqual([{ kind, index: before.length, length: secret.length }]);
  expect(maskCredentials(text)).toBe(`${before}[redacted ${kind}]${after}`);
  expect(findCredentials(maskCredentials(text))).toEqual([]);
});

test("a private key is masked whole, and later lines keep their numbers", () => {
  const text = `${KEY_HEADER}\n${random(64)}\n${random(20)}\n-----END RSA PRIVATE KEY-----\nafter`;
  expect(maskCredentials(text)).toBe("[redacted private key]\n\n\n\nafter");
});

test.each([
  "the token: rotate it",
  "task-scheduler-for-the-nightly-batch-jobs and sk-learn",
  "fixed in 4f2a9c81d07be3a65c1f90d2e84b7a3c5d6e0f19",
  "request 3b1f8c52-7d4e-4a90-b6c3-0e5f2a9d7c14",
  `postgres://app:$${"{DB_PASSWORD}"}@db and https://user:password@host and http://localhost:3000/@me`,
  "password=<your-password>, api_key: process.env.API_KEY_V2, secret: prod-db-2031",
  `ghp_${"x".repeat(36)}`,
  `the file starts with ${KEY_HEADER} and must not be committed`,
  "The password is stored in Vault. The password is required. The password is rotated every 90 days.",
  "The password is base64-encoded. The password is case-sensitive, and the old password is out-of-date.",
  "The password is 16 characters. The password is `DB_PASSWORD`. The password is in 1Password. The password is bcrypt.",
  "The password for staging is auto-generated. The password is one-time-use. Send the password to ops@corp.internal.",
  "password: string, password: z.string().min(8), password: hashedPassword, token: getRefreshTokenById",
  "secret: NEXTAUTH_SECRET, apiKey: openAiApiKey, token: CancellationToken, the token is cryptographically signed",
  "mkdir -p dir && docker run -p 80:80 -u 1000:1000 app && ssh -p 2222 host && cp -pr a b",
  "docker run --name mysql -p3306:3306 -e MYSQL_ROOT_PASSWORD=my-secret-pw mysql, then find /var/lib/mysql -print",
  'mysql -u root -p shop; mysql -p"$DB_PASSWORD"; mysql -p<password>; mysql -P3306; mysql -uroot -proot',
  'curl -u user:password, curl -u "$USER:$TOKEN", curl -u me:API_TOKEN, sshpass -p "$PASS" ssh -p 2222 host',
  "Never pass --password on the command line; the --password flag leaks. Use --password with --user, or --password-stdin.",
  "psql --no-password shop2031, redis-cli -a prints a warning, docker build --secret id=npmrc,src=.npmrc",
])("%s passes", (text) => {
  expect(findCredentials(text)).toEqual([]);
  expect(maskCredentials(text)).toBe(text);
});
