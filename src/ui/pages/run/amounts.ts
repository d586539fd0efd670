import type { AmountName } from "./run-form.ts";

interface Amount {
  readonly label: string;
  readonly placeholder: string;
  readonly pattern: RegExp;
  readonly problem: string;
}

/** They are typed as text, since a number field turns `0,9` into 9, or into no limit at all. */
export const AMOUNTS: Readonly<Record<AmountName, Amount>> = {
  maxCostUsd: {
    label: "Budget, USD",
    placeholder: "No limit",
    pattern: /^\d*\.?\d+$/,
    problem: '"Budget" takes a number of dollars, written as in 0.5 or 20.',
  },
  limit: {
    label: "First cases only",
    placeholder: "No limit",
    pattern: /^0*[1-9]\d{0,8}$/,
    problem: '"First cases only" takes a whole number, 1 or more.',
  },
  timeoutSeconds: {
    label: "Time limit, seconds",
    placeholder: "600 for each case",
    pattern: /^(?=.*[1-9])\d*\.?\d+$/,
    problem: '"Time limit" takes a number of seconds above 0, written as in 90.',
  },
};

/** An empty field has neither a value nor a problem. */
export function readAmount(name: AmountName, typed = ""): { value?: number; problem?: string } {
  const text = typed.trim();
  const { pattern, problem } = AMOUNTS[name];
  if (text === "") return {};
  return pattern.test(text) ? { value: Number(text) } : { problem };
}
