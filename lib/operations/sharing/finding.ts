/** One thing that `check` reports. */
export interface Finding {
  level: "error" | "warning";
  code: "unreadable" | "conflict" | "credential" | "contested" | "dangling" | "expires" | "shared-id" | "rewrite";
  /** Relative to the top of the repository that holds the store. */
  path: string;
  line: number;
  message: string;
}
