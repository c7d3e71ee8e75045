/**
 * The one list of what a writer says about a memory besides its text. Checking, the file, JSON, import, export,
 * filters, the CLI's flags and the MCP tools' arguments all follow from it, under the same keys.
 */

export const STATUSES = ["proposed", "rejected", "partly superseded"] as const;
export type Status = (typeof STATUSES)[number];

export interface Labels {
  /** `habit` for a reading. */
  kind: string;
  confidence: number;
  tags: string[];
  source: string | null;
  /** The situations that it is for. Each is absent when the writer gave none. */
  when?: string[];
  applies?: string[];
  commands?: string[];
  pinned?: boolean;
  /** The instant at which it stops being true. */
  expires?: string;
  /** Of a live decision that does not simply hold. */
  status?: Status;
  /** The project's branch that it was written on, unless that was the default one. */
  branch?: string;
  /** A hash of the folder that a personal memory belongs to. It is served only there and below. */
  place?: string;
}

export type LabelKey = keyof Labels;

export interface Field {
  /** `text` is one line. `tags` is a list that may be typed with commas. A `fraction` is from 0 to 1. */
  type: "text" | "tags" | "list" | "globs" | "fraction" | "switch";
  describe: string;
  /** What a memory has when none is given. A field without one is left out of the file and of JSON while it is empty. */
  fallback?: string | number | readonly [] | null;
  /** The flag that sets it, if that is not its key, and another spelling. */
  flag?: string;
  alias?: string;
  /** Of the text, or of each item. */
  mostCharacters?: number;
  mostItems?: number;
  /** lerim sets it, so it has no flag or argument. */
  recorded?: true;
  /** The option by which reads select memories that have the value, or all of the items. */
  filter?: { flag: string; alias?: string; describe: string };
}

export const DEFAULT_KIND = "insight";
export const DEFAULT_CONFIDENCE = 0.7;

export const FIELDS: Readonly<Record<LabelKey, Field>> = {
  kind: {
    type: "text",
    describe: "insight, procedure, friction, pitfall, preference, or your own",
    fallback: DEFAULT_KIND,
    mostCharacters: 100,
    filter: { flag: "kind", describe: "Only this kind" },
  },
  confidence: { type: "fraction", describe: "From 0 to 1", fallback: DEFAULT_CONFIDENCE },
  tags: {
    type: "tags",
    describe: "Comma-separated tags",
    fallback: [],
    alias: "tag",
    mostCharacters: 100,
    mostItems: 64,
    filter: { flag: "tag", alias: "tags", describe: "Only memories with all of these comma-separated tags" },
  },
  source: { type: "text", describe: "Where this comes from", fallback: null, mostCharacters: 1000 },
  when: {
    type: "list",
    describe: "A short phrase for a task that it bears on, in the words of someone asking for the work",
    mostCharacters: 200,
    mostItems: 32,
  },
  applies: {
    type: "globs",
    describe: "A glob, from the project's root, of the files that it is about",
    mostCharacters: 300,
    mostItems: 64,
  },
  commands: {
    type: "list",
    describe: "The start of a shell command that it bears on",
    flag: "command",
    mostCharacters: 300,
    mostItems: 32,
  },
  pinned: { type: "switch", describe: "Always in the brief", flag: "pin" },
  expires: {
    type: "text",
    describe: "When it stops being true: a date, an instant, or a span from now",
    mostCharacters: 100,
  },
  status: { type: "text", describe: STATUSES.join(", "), mostCharacters: 100, recorded: true },
  branch: { type: "text", describe: "The branch that it was written on", mostCharacters: 300, recorded: true },
  place: { type: "text", describe: "A hash of the folder that it belongs to", mostCharacters: 100, recorded: true },
};

export const LABEL_KEYS = Object.keys(FIELDS) as readonly LabelKey[];

/** Labels as a writer gives them: any may be missing. */
export type GivenLabels = { [Key in LabelKey]?: NonNullable<Labels[Key]> };

export function isEmpty(value: unknown): boolean {
  return (value ?? "") === "" || value === false || (Array.isArray(value) && value.length === 0);
}

/** The labels that have these values, with the fallback for each that is empty. */
export function labelsFrom(value: (key: LabelKey, field: Field) => unknown): Labels {
  const labels: Record<string, unknown> = {};
  for (const key of LABEL_KEYS) {
    const field = FIELDS[key];
    const found = value(key, field);
    const { fallback } = field;
    if (!isEmpty(found)) labels[key] = found;
    else if (fallback !== undefined) labels[key] = Array.isArray(fallback) ? [] : fallback;
  }
  return labels as unknown as Labels;
}

/** The labels of a memory, with each text in them passed through `change`. */
export function labelsOf(memory: Partial<Labels>, change = (text: string): string => text): Labels {
  return labelsFrom((key) => {
    const value = memory[key];
    return typeof value === "string" ? change(value) : Array.isArray(value) ? value.map((item) => change(item)) : value;
  });
}

/** Only the labels that an object gives a value. */
export function givenLabels(options: Partial<Labels>): GivenLabels {
  return Object.fromEntries(LABEL_KEYS.flatMap((key) => (isEmpty(options[key]) ? [] : [[key, options[key]]])));
}
