import { structuredPatch } from "diff";
import type { RunSetup } from "../report/run-setup.ts";

const CONTEXT_LINES = 1;

export interface SetupChanges {
  /** Null where that run lacks the option. */
  readonly options: readonly { name: string; a: string | null; b: string | null }[];
  /** Each line begins with `-` if only A has it, `+` if only B, and else a space. `…` is a gap. */
  readonly prompts: readonly { a: string | null; b: string | null; lines: readonly string[] }[];
}

function differingLines(before = "", after = ""): string[] {
  const [old, next] = [before, after].map((text) => text && `${text.trimEnd()}\n`);
  const options = { context: CONTEXT_LINES, stripTrailingCr: true };
  const { hunks } = structuredPatch("A", "B", old ?? "", next ?? "", "", "", options);
  return hunks.flatMap(({ lines }, place) => (place > 0 ? ["…", ...lines] : lines));
}

/** Prompts pair by name, and those that are left by their order, as two variants of one prompt do. */
function promptChanges(first: RunSetup, second: RunSetup): SetupChanges["prompts"] {
  const isIn = (setup: RunSetup, name: string): boolean =>
    setup.prompts.some((prompt) => prompt.name === name);
  const onlyInB = second.prompts.filter(({ name }) => !isIn(first, name));
  const pairs = first.prompts.map((a) => ({
    a,
    b: second.prompts.find(({ name }) => name === a.name) ?? onlyInB.shift(),
  }));
  return [...pairs, ...onlyInB.map((b) => ({ a: undefined, b }))]
    .map(({ a, b }) => ({
      a: a?.name ?? null,
      b: b?.name ?? null,
      lines: differingLines(a?.text, b?.text),
    }))
    .filter(({ lines }) => lines.length > 0);
}

export function setupChanges(first?: RunSetup, second?: RunSetup): SetupChanges {
  if (!first || !second) return { options: [], prompts: [] };
  const options = Object.keys({ ...first.options, ...second.options })
    .map((name) => ({ name, a: first.options[name] ?? null, b: second.options[name] ?? null }))
    .filter(({ a, b }) => a !== b);
  return { options, prompts: promptChanges(first, second) };
}
