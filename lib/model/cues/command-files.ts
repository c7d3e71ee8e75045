const MOST_FILES = 64;
/** Has a folder or an extension, or is one of the well-known names that have neither. */
const LOOKS_LIKE_FILE =
  /^(?!-|\w+:\/\/)(?=.*\w)(?:[^\s$|]*\/[^\s$|]*|[^\s$|]*\.[a-z]\w*|[A-Z][a-z]+file|LICENSE|README)$/i;

/** The words of a chain that may be files, each with the folders that `cd` had entered by then. */
export function filesNamed(parts: readonly string[][]): { entered: string[]; path: string }[] {
  let entered: string[] = [];
  const found = parts.flatMap((words) => {
    if (words[0] === "cd" || words[0] === "pushd") {
      entered = [...entered, words.at(-1) as string];
      return [];
    }
    // `--config=a.json`, `a.py::test_x`, `a.ts:12`.
    const paths = words.map((word) => word.replace(/^[\w-]+=|::.*|(:\d+)+$/g, ""));
    return paths.filter((path) => path.length < 1024 && LOOKS_LIKE_FILE.test(path)).map((path) => ({ entered, path }));
  });
  return found.slice(0, MOST_FILES);
}
