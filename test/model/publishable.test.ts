import { expect, test } from "vitest";
import { publisher } from "../../lib/model/report/publishable.js";
import { FAKE_TOKEN } from "../support/project.js";

const publish = publisher([
  ["/srv/build (1)", "~"],
  ["/srv/build (1)/shop", "."],
  ["/app", "."],
]);

test.each([
  [`Use ${FAKE_TOKEN}.`, "Use [redacted GitHub token]."],
  ["Ask <on.call+db@mail.example.com>.", "Ask <[e-mail address]>."],
  ["équipe@exemple.example", "[e-mail address]"],
  ["See /srv/build (1)/shop/src/a.ts", "See ./src/a.ts"],
  ["See /srv/build (1)/shopping", "See ~/shopping"],
  ["In /home/dev/notes, /Users/dev and C:\\Users\\dev\\x.", "In ~/notes, ~ and ~\\x."],
  ["file:///home/dev/a.md", "file://~/a.md"],
])("%s is published as %s", (text, published) => expect(publish(text)).toBe(published));

test.each([
  "git@example.com:team/shop.git",
  "react@18.2.0, @types/node and logo@2x.png",
  "GET /app/orders reads /etc/shop.conf",
  "https://example.com/home/news and src/home/page.ts",
])("%s stays", (text) => expect(publish(text)).toBe(text));
