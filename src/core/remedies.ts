/**
 * Each piece of a message that names a flag or a command, and then what it says in the browser,
 * which has controls instead. Messages are made and stored in the first wording.
 */
const WORDINGS = {
  raiseTimeout: [
    "Raise --timeout if that is too short.",
    'If that is too short, start a new run with a higher "Time limit".',
  ],
  unknownCost: [
    "An answer came with no known cost, so --max-cost cannot hold.",
    "An answer came with no known cost, so the budget cannot hold.",
  ],
  budgetCannotHold: ["--max-cost cannot hold for", "A budget cannot hold for"],
  givePrice: [
    "Give the price in recbench.config.ts, or leave out --max-cost.",
    'Leave "Budget" empty, or give the price in recbench.config.ts.',
  ],
  includeMore: [
    "or add --include-unlabelled or --include-drafts.",
    'or tick "Also run cases without verified labels" or "Score against drafts too".',
  ],
  checkCase: ["Check --case.", "It may have been removed. Leave it out, or drop the file again."],
  checkEval: ["Correct it, or check --eval.", 'Correct it, or choose another "Eval".'],
  checkDataset: ["Check --eval and --dataset.", 'Choose another "Eval" or dataset.'],
  renameRun: ["Give --name another name.", "Choose another name."],
  choosePrompt: [", or give file:PATH.", "."],
  scoreLastStep: ["--switch lastStep=", 'Setting the switch "lastStep" to '],
  startRun: ['Start one with "recbench run".', "Start one on the Run page."],
  wrongShape: ["output does not fit the eval's schema:", "output is not what this eval expects:"],
} as const;

export const REMEDIES = Object.fromEntries(
  Object.entries(WORDINGS).map(([name, [inTerminal]]) => [name, inTerminal]),
) as Readonly<Record<keyof typeof WORDINGS, string>>;

/** Only whole pieces of our own are replaced, never a flag that a user's program complains of. */
export function inBrowserWords(message: string): string {
  return Object.values(WORDINGS).reduce(
    (text, [inTerminal, inBrowser]) => text.replaceAll(inTerminal, inBrowser),
    message,
  );
}
