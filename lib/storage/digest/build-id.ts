/** Identifies the code that wrote a cache. The build puts a hash of the sources here. */
export const BUILD_ID: string = "unbuilt";
