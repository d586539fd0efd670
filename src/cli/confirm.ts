import { createInterface } from "node:readline/promises";

export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the terminal with no answer.
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([
    terminal.question(`${question} [y/N] `).catch(() => ""),
    closed,
  ]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
