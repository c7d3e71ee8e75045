/// <reference types="node" preserve="true" />
export { LerimError } from "./model/error.js";
export type { Primitive } from "./model/records.js";
export type { Added, AddOptions, RememberOptions } from "./operations/add.js";
export type { Imported } from "./operations/import.js";
export type { Initialized } from "./operations/init.js";
export type { ExportedMemory, ListOptions } from "./operations/list.js";
export type { Closed, Memory } from "./operations/present.js";
export type { Project } from "./operations/projects.js";
export type { ResetOptions, StoreReset } from "./operations/reset.js";
export type { Hit, SearchOptions } from "./operations/search.js";
export type { OpenOptions } from "./operations/session.js";
export type { Status } from "./operations/status.js";
export { openStore, type Store } from "./store.js";
