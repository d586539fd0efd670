import { formatStrategySpec, parseStrategySpec } from "../../../core/strategy-spec.ts";

export type Options = Readonly<Record<string, string>>;

/** One run to be. A strategy may be chosen several times, with other options. */
export interface Choice {
  /** Keeps a choice's fields its own when one above it is removed. */
  readonly key: number;
  readonly evalId: string;
  readonly id: string;
  /** Those that the user has changed. */
  readonly options: Options;
}

const AMOUNT_NAMES = ["maxCostUsd", "limit", "timeoutSeconds"] as const;
const TICK_NAMES = ["includeUnlabelled", "includeDrafts", "cache", "langfuse"] as const;

export type AmountName = (typeof AMOUNT_NAMES)[number];
export type TickName = (typeof TICK_NAMES)[number];

/** Amounts are kept as they were typed. */
export type Settings = Readonly<Partial<Record<AmountName, string> & Record<TickName, boolean>>>;

export interface RunForm {
  readonly evalId: string;
  readonly dataset: string | undefined;
  /** Cases of the uploads. */
  readonly files: readonly string[];
  /** Those of other evals are kept for a return to them. */
  readonly choices: readonly Choice[];
  readonly settings: Settings;
}

let lastKey = 0;

export function newChoice(evalId: string, id: string, options: Options = {}): Choice {
  return { key: ++lastKey, evalId, id, options };
}

function readChoice(evalId: string, spec: string): Choice[] {
  try {
    const { id, options } = parseStrategySpec(spec);
    return [newChoice(evalId, id, options)];
  } catch {
    // An address that was cut short ticks nothing.
    return [];
  }
}

export function readRunForm(search: URLSearchParams, defaultEval: string): RunForm {
  const evalId = search.get("eval") ?? defaultEval;
  const given = (name: string): boolean => search.has(name);
  return {
    evalId,
    dataset: search.get("dataset") || undefined,
    files: search.getAll("file"),
    choices: search.getAll("strategy").flatMap((spec) => readChoice(evalId, spec)),
    settings: Object.fromEntries([
      ...AMOUNT_NAMES.filter(given).map((name) => [name, search.get(name)]),
      ...TICK_NAMES.filter(given).map((name) => [name, search.get(name) === "true"]),
    ]),
  };
}

/** Whatever else the address holds stays in it. */
export function writeRunForm(form: RunForm, before: string): URLSearchParams {
  const values = {
    eval: form.evalId,
    dataset: form.dataset,
    file: form.files,
    strategy: form.choices.filter(({ evalId }) => evalId === form.evalId).map(formatStrategySpec),
    ...Object.fromEntries(
      [...AMOUNT_NAMES, ...TICK_NAMES].map((name) => [name, form.settings[name]]),
    ),
  };
  const search = new URLSearchParams(before);
  for (const [name, value] of Object.entries(values)) {
    search.delete(name);
    for (const each of [value ?? []].flat()) if (each !== "") search.append(name, String(each));
  }
  return search;
}
