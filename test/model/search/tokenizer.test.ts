import fc from "fast-check";
import { expect, test } from "vitest";
import { terms } from "../../../lib/model/search/tokenizer.js";
import { SEEDED } from "./segments.js";

test.each([
  ["The caches are warming.", "the cach are warm"],
  ["ADR-0042", "adr0042 adr 0042"],
  ["20.11.1", "20.11.1 20 11 1"],
  ["C, C++ and C#", "c c++ and c#"],
  ["parseHTTPHeader", "parsehttphead pars http header"],
  ["src/login.ts", "src logint login ts"],
  ["k8s s3 250ms", "k8s s3 250ms 250 ms"],
  ["Ada’s build doesn't", "ada build not"],
  ["用git迁移", "用 git 迁移 移"],
  ["ガス", "ガス ス"],
  ["हिन्दी Привет", "हिन्दी привет"],
  ["constructor __proto__", "constructor proto"],
  ["?! --", ""],
])("%s is indexed as %s", (text, expected) => {
  expect(terms(text).join(" ")).toBe(expected);
});

test.each([
  ["déploiement", "deploiement"],
  ["Straße", "STRASSE"],
  ["ＡＰＩ", "api"],
  ["ΟΔΟΣ", "οδός"],
  ["APIs", "API"],
  ["user_id", "userId"],
  ["chose", "choosing"],
  ["wrote", "written"],
  ["indices", "indexes"],
])("%s and %s have the same terms", (one, other) => {
  expect(terms(one)).toEqual(terms(other));
});

test("any text gives short terms that survive UTF-8 and hold no separator", () => {
  const text = fc.tuple(fc.string({ unit: "binary" }), fc.integer({ min: 1, max: 80 }));
  fc.assert(
    fc.property(text, ([piece, times]) => {
      for (const term of terms(piece.repeat(times))) expect(term).toMatch(/^[^ \n\p{Surrogate}]{1,64}$/u);
    }),
    SEEDED,
  );
});

test("composed and decomposed text have the same terms", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."éÅñガ한й aZ-") }), (text) => {
      expect(terms(text.normalize("NFD"))).toEqual(terms(text));
    }),
    SEEDED,
  );
});

test("ASCII text is read the same beside other scripts", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."abAB01 .-_'+#") }), (text) => {
      expect(terms(`${text} я`)).toEqual([...terms(text), "я"]);
    }),
    SEEDED,
  );
});
