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
  ["In /home/dev/notes, /Users/dev/a and C:\\Users\\dev\\x.", "In ~/notes, ~/a and ~\\x."],
  ["file:///home/dev/.ssh/config", "file://~/.ssh/config"],
  ["If ssh fails, ask ops@example.com: they know.", "If ssh fails, ask [e-mail address]: they know."],
  ["mailto:ops@example.com", "mailto:[e-mail address]"],
])("%s is published as %s", (text, published) => expect(publish(text)).toBe(published));

test.each([
  "git@example.com:team/shop.git",
  "/home/settings, /home/settings/profile and GET /Users/42",
  "ssh deploy@prod.internal",
  "ssh -p 2222 -A deploy@prod.example.com",
  "scp a.tgz deploy@prod.example.com:/srv",
  "postgres://app@db.example.com/shop",
  "react@18.2.0, @types/node and logo@2x.png",
  "GET /app/orders reads /etc/shop.conf",
  "https://example.com/home/news and src/home/page.ts",
])("%s stays", (text) => expect(publish(text)).toBe(text));
