/** What some names stand for, where that tells two answers to one question from answers to two. */

import { wordSet } from "./grammar.js";
import type { Word } from "./words.js";

const SYSTEMS = wordSet("android ios ipados macos windows linux chromeos");

const SORTS = [
  // How something is encoded or laid out.
  wordSet(
    `json jsonl ndjson yaml toml xml csv tsv ini html markdown asciidoc latex pdf parquet avro protobuf msgpack base64 hex
    utf-8 utf-16 ascii binary plaintext cleartext png jpeg svg webp tiff mp3 mp4 wav flac utc`,
  ),
  // Languages of people.
  wordSet(
    `english french german spanish italian portuguese dutch swedish danish norwegian finnish polish czech russian
    ukrainian greek turkish arabic hebrew persian hindi urdu bengali chinese mandarin japanese korean thai latin welsh`,
  ),
  // Languages of programs.
  wordSet(
    `c c++ c# f# go golang rust zig java kotlin scala clojure groovy swift objective-c dart javascript typescript node
    node.js python ruby php perl lua r julia matlab fortran cobol haskell ocaml elixir erlang bash shell powershell sql`,
  ),
  wordSet("x86 x86-64 x86_64 x64 amd64 arm arm64 aarch64 risc-v 32-bit 64-bit"),
  wordSet("ipv4 ipv6 tcp udp http https http/2 http/3 quic tls grpc"),
];

function isOf(sort: (typeof SORTS)[number], [first]: readonly Word[]): boolean {
  return sort.has(first.form.toLowerCase());
}

/** Whether one value is known to be of a sort that the other is not: "in S3" says where, and "in JSON" how. */
export function differInSort(was: readonly Word[], is: readonly Word[]): boolean {
  return SORTS.some((sort) => isOf(sort, was) !== isOf(sort, is));
}

/** Whether both are operating systems, of which software gains one more often than it swaps one. */
export function areSystems(was: readonly Word[], is: readonly Word[]): boolean {
  return isOf(SYSTEMS, was) && isOf(SYSTEMS, is);
}
