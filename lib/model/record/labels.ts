import type { Primitive } from "./records.js";
import type { Findable } from "./searchable.js";

export interface Labels {
  /** Only memories that have this tag, or all of these. */
  tag?: string | readonly string[];
  kind?: string;
  primitive?: Primitive;
}

/** Letter case is ignored. A reading has the kind `habit`, and no tags or primitive. */
export function accepts({ tag = [], kind, primitive }: Labels): (entry: { record: Findable }) => boolean {
  const tags = [tag].flat().flatMap((text) =>
    text
      .split(",")
      .map((one) => one.trim().toLowerCase())
      .filter(Boolean),
  );
  if (!tags.length && !kind && !primitive) return () => true;
  return ({ record }) => {
    if (record.type === "reading") return !tags.length && !primitive && kind?.toLowerCase() === "habit";
    return (
      (!primitive || record.primitive === primitive) &&
      (!kind || record.kind.toLowerCase() === kind.toLowerCase()) &&
      tags.every((wanted) => record.tags.some((held) => held.toLowerCase() === wanted))
    );
  };
}
