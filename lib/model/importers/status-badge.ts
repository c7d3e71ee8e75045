import { isStatus } from "./status-words.js";

/** An image, and the link around it if there is one. */
const IMAGE = /\[?!\[([^[\]]*)\]\(([^()\s]*)[^()]*\)(?:\]\([^()]*\))?|<img\b[^<>]*?\bsrc="([^"]*)"[^<>]*>/gi;
/** In a badge's address, two hyphens stand for one. */
const PART_BREAK = /[/?&=]|(?<!-)-(?!-)|\.(?:svg|png)\b/;

/** A line with each badge that shows a status put in words. The address counts before the image's own text. */
export function withBadgesRead(line: string): string {
  return line.replace(
    IMAGE,
    (image, alt: string | undefined, address: string | undefined, source: string, at: number) => {
      const parts = (address ?? source)
        .split(PART_BREAK)
        .map((part) => part.replace(/%20|[_+]/g, " ").replaceAll("--", "-"));
      const status = [...parts, ...(alt ?? "").split(":")].map((part) => part.trim()).find(isStatus);
      if (!status) return image;
      return /(?:[:|]|^\W*status)\W*$/i.test(line.slice(0, at)) ? status : `${at ? "· " : ""}Status: ${status}`;
    },
  );
}
