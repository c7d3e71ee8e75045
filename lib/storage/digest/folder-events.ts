import fs from "node:fs";
import { basename, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { temporaryPath } from "../files.js";

// Linux queues an event before the call that caused it returns, in one queue for all of a thread's watchers
// (inotify(7)). Other systems promise no such order, so nothing is watched there.

/** The types in statfs(2) of file systems that only this machine's kernel changes. */
const LOCAL_FILE_SYSTEMS: ReadonlySet<number> = new Set(
  Object.values({
    ext4: 0xef53,
    xfs: 0x58465342,
    btrfs: 0x9123683e,
    zfs: 0x2fc12fc1,
    f2fs: 0xf2f52010,
    bcachefs: 0xca451a4e,
    tmpfs: 0x01021994,
    overlay: 0x794c7630,
  }),
);

let queueLength = 0;
let eventsThisTurn = 0;
/** How often the queue may have dropped events. */
let overflows = 0;

/** libuv discards the kernel's notice of an overflow, but it empties the queue in one turn, so a full one shows. */
function countEvent(): void {
  if (eventsThisTurn++ === 0) {
    void nextTurn().then(() => {
      eventsThisTurn = 0;
    });
  }
  if (eventsThisTurn >= queueLength / 2) overflows++;
}

/** The rest of the program's watchers can fill the queue uncounted. Ours hold no process open, so are not listed. */
function isQueueShared(): boolean {
  return process.getActiveResourcesInfo().includes("FSEventWrap");
}

/** The changes in some folders, with a way to know that none is missing. It never keeps a process alive. */
export class FolderEvents {
  readonly #markerFolder: string;
  readonly #watchers: fs.FSWatcher[] = [];
  readonly #overflows = overflows;
  #awaited: string | null = null;
  #hasFailed = false;

  /** Markers are written in `markerFolder`. Throws where events cannot be trusted. */
  constructor(markerFolder: string) {
    if (process.platform !== "linux" || isQueueShared()) throw new Error("Events may be late or lost here.");
    queueLength ||= Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    this.#markerFolder = markerFolder;
    this.watch(markerFolder, (name) => {
      if (name === this.#awaited) this.#awaited = null;
    });
  }

  /** Reports each entry of a folder that changes, and the folder's own name when it does. Throws if it cannot. */
  watch(folder: string, onChange: (name: string) => void): void {
    if (!LOCAL_FILE_SYSTEMS.has(fs.statfsSync(folder).type)) throw new Error(`${folder} may be changed from afar.`);
    const watcher = fs.watch(folder, { persistent: false }, (_, name) => {
      countEvent();
      if (name === null) this.#hasFailed = true;
      else onChange(name);
    });
    watcher.on("error", () => {
      this.#hasFailed = true;
    });
    this.#watchers.push(watcher);
  }

  /** Waits for the events of all changes so far, and says whether every one has been reported. One call at a time. */
  async caughtUp(): Promise<boolean> {
    const name = basename(temporaryPath(this.#markerFolder));
    const marker = join(this.#markerFolder, name);
    this.#awaited = name;
    try {
      fs.closeSync(fs.openSync(marker, "wx"));
      fs.unlinkSync(marker);
    } catch {
      this.#hasFailed = true;
    }
    // The first turn may be past its poll already. A marker that the second does not bring will never come.
    for (let turn = 0; turn < 2 && this.#awaited; turn++) await nextTurn();
    return !this.#awaited && !this.#hasFailed && this.#overflows === overflows && !isQueueShared();
  }

  /** Resolves when the watchers are gone. */
  async close(): Promise<void> {
    // Events of a closed watcher would take room in the queue uncounted.
    await nextTurn();
    await nextTurn();
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }
}
