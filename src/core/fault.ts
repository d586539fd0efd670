import type { Verdict } from "./verdict.ts";

/** A guess at how a fault came about. Faults whose causes read the same make a pattern. */
export interface Cause {
  readonly description: string;
  /** What to try. */
  readonly advice?: string | undefined;
  /** The wider cause that stands in for this one unless this one recurs. */
  readonly orElse?: Cause | undefined;
}

/** One thing that is wrong with a verdict: a field of it, one of its reasons, or the whole row. */
export interface Fault {
  readonly verdict: Verdict;
  readonly field?: string | undefined;
  readonly reason?: string | undefined;
  readonly kinds: readonly string[];
  readonly critical: boolean;
  readonly cause: Cause;
}

/** Keeps what recurs in a message: never its places in a list, and its values only if they do. */
export function causeFromReason(reason: string): Cause {
  const anywhere = reason.replace(/\[\d+\]/g, "[]");
  const description = anywhere.replace(/"[^"]*"/g, '"…"').replace(/(?<![\w.])\d+(\.\d+)?\b/g, "N");
  return { description: anywhere, orElse: { description } };
}
