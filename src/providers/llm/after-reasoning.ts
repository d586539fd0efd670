import { CaseFailure } from "../../core/failure.ts";

const WORD = "(?:\\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad)";

/** Each way that models mark their reasoning, as its start and its end. */
const MARKS = [
  [`<${WORD}>`, `</${WORD}>`],
  [`<\\|${WORD}\\|>`, `<\\|/${WORD}\\|>`],
  [`\\[${WORD}\\]`, `\\[/${WORD}\\]`],
  [`◁${WORD}▷`, `◁/${WORD}▷`],
  [`<\\|(?:begin_of|start)_${WORD}\\|>`, `<\\|end(?:_of)?_${WORD}\\|>`],
  [
    "<\\|channel\\|>analysis",
    "<\\|channel\\|>final(?: ?<\\|constrain\\|>\\w{1,12})?<\\|message\\|>",
  ],
  ["<\\|channel>thought", "<channel\\|>"],
] as const;

const START = new RegExp(MARKS.map(([start]) => start).join("|"), "i");
const END = new RegExp(MARKS.map(([, end]) => end).join("|"), "i");

/** What some of those models put around the answer itself. */
const WRAPPER =
  /^<(?:answer|\|begin_of_solution\||\|start_response\|)>|<(?:\/answer|\|(?:end_of_solution|end_response|return|end)\|)>$/gi;

/**
 * The answer of a model whose server leaves its reasoning in the text. The start may be missing,
 * since a chat template can write it. Reasoning that never ends holds only drafts.
 */
export function afterReasoning(text: string, sender: string): string {
  const rest = text.split(END).at(-1) ?? "";
  if (rest === text && !START.test(text)) return text;
  const answer = rest.trim().replace(WRAPPER, "").trim();
  if (answer !== "" && !START.test(answer)) return answer;
  throw new CaseFailure("unparsable", `${sender} reasoned, and gave no answer after that.`);
}
