/** The most that a record may hold. */

/** The characters in the reason for a closing. */
export const MOST_EVIDENCE = 2000;
export const MAX_TITLE_LENGTH = 1000;
export const MAX_BODY_BYTES: number = 256 * 1024;
export const MAX_FILE_BYTES: number = 1024 * 1024;
export const MAX_FRONT_MATTER_LENGTH: number = 256 * 1024;
