import { seeded } from "./corpus.js";
import { locomoTrials, notesTrial } from "./ranking.js";
import { inProject } from "./stores.js";
import { printTable } from "./timing.js";

const REQUESTS = `rename the helper in utils.ts to something clearer
the sidebar flickers when I resize the window on Safari
can you split this component into two smaller files
please add docstrings to the public functions in the parser
I think the regex on line 42 is too greedy
bump the linter to the latest minor version and fix whatever it complains about
make the dark theme toggle remember its position
the README still mentions the old install steps
convert these callbacks to async functions
there is an off-by-one in the loop that draws the grid
let me know if anything looks wrong before you commit
remove the dead code left over from the prototype
my editor shows a type error in the date picker
write a short changelog entry for this branch
the tooltip is cut off on narrow screens
don't touch the generated files
I'd like the CLI to print a progress bar while it copies
why does the build print a warning about circular imports
sort the keys in the translation files alphabetically
we have a demo on Thursday so keep the diff small
replace the magic numbers with named constants
the spinner never goes away after the modal closes
squash my last three commits into one
could you explain what this recursive function returns for an empty list
move the chart legend below the plot
the Makefile target for the docs is broken on Windows
add a keyboard shortcut for undo
my colleague says the markdown preview drops nested bullets
extract the duplicated validation into a shared function
the snapshot for the footer needs regenerating
handle the case where the file is empty
swap the icon on the save button for the outlined one
the script should exit with a non-zero code when it fails
rebase onto the upstream branch and resolve the conflicts
tidy up the error messages so they read consistently
the dropdown loses focus when you press escape
add a unit test for the string padding helper
this class has grown too big and needs a simpler constructor
see whether we can drop lodash from the package
the table header should stay visible while scrolling
update the copyright year in the licence
I get a segfault when the input has a trailing newline
give the settings form a cancel button
the comments in the tokenizer are out of date
profile the startup and tell me what is slowest
use a switch statement instead of that chain of ifs
the emoji picker renders behind the header
summarize what you changed when you are done`.split("\n");

const PASTES = [
  "```js\nfunction pad(text, width) {\n  return text + ' '.repeat(width - text.length);\n}\n```",
  "TypeError: Cannot read properties of undefined (reading 'map')\n    at renderList (src/view/list.js:31:18)\n    at Object.render (src/view/index.js:12:5)",
  'Traceback (most recent call last):\n  File "tools/plot.py", line 88, in main\n    rows = load(path)\nValueError: could not convert string to float',
  '```go\nfor i, cell := range cells {\n\tif cell == nil {\n\t\treturn errors.New("bad cell")\n\t}\n}\n```',
];

/**
 * Writes paragraphs of requests to a coding agent, with a given text at a random place. The weights were tuned on the
 * "tuning" half of the requests, so figures come from the other.
 */
function paragraphs(half: "tuning" | "held out") {
  const random = seeded(5);
  const below = (count: number) => Math.floor(random() * count);
  const inHalf = (_: string, index: number) => index % 2 === (half === "tuning" ? 0 : 1);
  return (buried?: string) => {
    const [unused, pastes] = [REQUESTS.filter(inHalf), PASTES.filter(inHalf)];
    const parts = Array.from({ length: 3 + below(4) }, () => unused.splice(below(unused.length), 1)[0]);
    if (buried) parts.splice(below(parts.length + 1), 0, buried);
    const joints = random() < 0.6 ? [". "] : [", ", " and also ", ", and ", ". "];
    const text = `${parts.reduce((before, part) => before + joints[below(joints.length)] + part)}.`;
    return random() < 0.25 ? `${text}\n\n${pastes[below(pastes.length)]}` : text;
  };
}

/** What the prompt hook would inject from a store of the software notes, through the built library. */
export async function hook() {
  const { memories, questions } = notesTrial();
  const unrelated = locomoTrials().flatMap((trial) => trial.questions);
  const paragraph = paragraphs("held out");
  const rows = await inProject(async (project) => {
    await project.importLines(memories);
    const store = await project.open();
    const finds = async (prompt: string, isAnswer: (body: string) => boolean) =>
      (await store.relevant(prompt)).some(({ body }) => isAnswer(body.trim()));
    const isSilent = async (prompt: string) => (await store.relevant(prompt)).length === 0;
    return [
      await share("The right note, for a query", questions, ({ text, isAnswer }) => finds(text, isAnswer)),
      await share("Silence, for a LoCoMo question", unrelated, ({ text }) => isSilent(text)),
      await share("The right note, for a query buried in other requests", questions, ({ text, isAnswer }) =>
        finds(paragraph(text), isAnswer),
      ),
      await share("Silence, for the other requests alone", questions, () => isSilent(paragraph())),
    ];
  });
  printTable(["Prompt hook", "Share", "Prompts"], rows);
}

async function share<Case>(name: string, cases: Case[], passes: (one: Case) => Promise<boolean>) {
  let passed = 0;
  for (const one of cases) if (await passes(one)) passed++;
  return [name, (passed / cases.length).toFixed(3), `${cases.length}`];
}
