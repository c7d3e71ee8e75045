/** Starts every prompt that lerim gives a model. */
export const OUR_PROMPT = "You are helping lerim, a memory for software projects.";
