/** One thing that `check` reports. */
export interface Finding {
  level: "error" | "warning";
  code:
    | "unreadable"
    | "conflict"
    | "credential"
    | "contested"
    | "dangling"
    | "expires"
    | "shared-id"
    | "rewrite"
    | "stale";
  /** Relative to the top of the repository that holds the store; for `stale`, to the top of the project. */
  path: string;
  line: number;
  message: string;
}
