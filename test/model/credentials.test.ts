import { expect, test } from "vitest";
import { findCredentials, maskCredentials } from "../../lib/model/text/credentials.js";

const random = (length: number): string => "q7Zk2Vb9Xm4Tc8Rw".repeat(8).slice(0, length);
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
])("a %s is found and masked", (kind, before, secret, after) => {
  const text = before + secret + after;
  expect(findCredentials(text)).toEqual([{ kind, index: before.length, length: secret.length }]);
  expect(maskCredentials(text)).toBe(`${before}[redacted ${kind}]${after}`);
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
])("%s passes", (text) => {
  expect(findCredentials(text)).toEqual([]);
  expect(maskCredentials(text)).toBe(text);
});
