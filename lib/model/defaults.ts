/** How much a read gives unless it is told otherwise. */

export const DEFAULT_SEARCH_LIMIT = 20;
export const DEFAULT_LIST_LIMIT = 50;
export const DEFAULT_ASK_LIMIT = 5;
export const DEFAULT_BRIEF_BYTES = 6000;
export const WORKING_MEMORY_HOURS = 2;
export const DEFAULT_REVIEW_LIMIT = 50;
