import { canonicalJson } from "../../../core/canonical-json.ts";
import { formatStrategySpec } from "../../../core/strategy-spec.ts";
import { UPLOADS } from "../../../core/uploads.ts";
import type { StrategyListing } from "../../../runner/list-strategies.ts";
import type { RunRequestBody } from "../../../server/run-request.ts";
import { readAmount } from "./amounts.ts";
import type { Choice, RunForm } from "./run-form.ts";

interface Offer {
  /** The datasets that the eval can read. */
  readonly datasets: readonly string[];
  readonly takesFiles: boolean;
  readonly listings: readonly StrategyListing[];
}

function shownChoice(choice: Choice, listings: readonly StrategyListing[]): Choice[] {
  const listing = listings.find(
    ({ id, eval: evalId }) => id === choice.id && evalId === choice.evalId,
  );
  if (!listing) return [];
  const hasField = ([name]: [string, string]): boolean =>
    name in listing.requestOptions && name !== "promptText";
  return [
    { ...choice, options: Object.fromEntries(Object.entries(choice.options).filter(hasField)) },
  ];
}

/** The part of the form that the page shows. Only this is drawn and only this is sent. */
export function shownForm(form: RunForm, { datasets, takesFiles, listings }: Offer): RunForm {
  const dataset = datasets.find((name) => name === form.dataset);
  const {
    limit: _limit,
    includeUnlabelled: _all,
    includeDrafts: _drafts,
    ...forFiles
  } = form.settings;
  return {
    evalId: form.evalId,
    dataset,
    files: takesFiles && !dataset ? form.files : [],
    choices: form.choices.flatMap((choice) => shownChoice(choice, listings)),
    settings: dataset ? form.settings : forFiles,
  };
}

/** The request, or what keeps the form from being one. */
export function toRunBody(form: RunForm): RunRequestBody | string {
  const { evalId, dataset, files, choices } = form;
  const { maxCostUsd: budget, limit: first, timeoutSeconds: seconds, ...ticks } = form.settings;
  const maxCostUsd = readAmount("maxCostUsd", budget);
  const limit = readAmount("limit", first);
  const timeoutSeconds = readAmount("timeoutSeconds", seconds);
  const problem = maxCostUsd.problem ?? limit.problem ?? timeoutSeconds.problem;
  if (problem) return problem;
  if (!dataset && files.length === 0) return "Choose an input first.";
  if (choices.length === 0) return "Tick a strategy first.";
  const identities = choices.map(({ id, options }) => canonicalJson([id, options]));
  const twin = choices.find((_, index) => identities.indexOf(identities[index] ?? "") < index);
  if (twin) return `${twin.id} is there twice with the same options. Change one, or remove it.`;
  const sameNamed: Pick<RunRequestBody, keyof typeof ticks> = ticks;
  return {
    ...sameNamed,
    ...(dataset ? { dataset } : { dataset: UPLOADS, cases: [...files], includeUnlabelled: true }),
    eval: evalId,
    strategies: choices.map(formatStrategySpec),
    maxCostUsd: maxCostUsd.value,
    limit: limit.value,
    timeoutSeconds: timeoutSeconds.value,
    once: true,
  };
}
