import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { pullDataset } from "../../langfuse/datasets/pull-dataset.ts";
import { type DatasetDelivery, pushDataset } from "../../langfuse/datasets/push-dataset.ts";
import { describeDelivery } from "../../langfuse/runs/delivery.ts";
import { pushRuns } from "../../langfuse/runs/push-runs.ts";
import { readAccount } from "../../langfuse/settings.ts";
import { resolveFieldMapping } from "../../providers/custom/resolve-field-mapping.ts";
import { count, listSome } from "../../report/wording.ts";
import { settingsOf } from "../../runner/resolve-strategy.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import { readRuns } from "../read-runs.ts";

interface DatasetFlags {
  readonly as?: string;
  readonly eval?: string;
  readonly prompt?: string;
}

interface PushFlags extends DatasetFlags {
  readonly dataset?: string;
  readonly comparator?: string;
  readonly images?: boolean;
  readonly replaceTraces?: boolean;
}

interface PullFlags extends DatasetFlags {
  readonly fieldMapping?: string;
  readonly force?: boolean;
}

function describeDataset({ name, created, updated, unchanged }: DatasetDelivery): string {
  return `The dataset "${name}" in Langfuse: ${count(created, "item")} created, ${updated} updated, ${unchanged} unchanged.`;
}

export const push: Action<PushFlags> = async (session, flags, references) => {
  if (!flags.dataset && references.length === 0) {
    throw new InputError("Nothing to push. Name a run, such as latest, or give --dataset.");
  }
  if (flags.dataset ? flags.as && references.length > 0 : flags.as || flags.prompt) {
    throw new InputError("--as and --prompt are for a dataset. Push it alone, with --dataset.");
  }
  const forRuns = {
    "--comparator": flags.comparator,
    "--images": flags.images,
    "--replace-traces": flags.replaceTraces,
  };
  session.warn(
    ...noEffect(references.length > 0 ? {} : forRuns, "no run was named"),
    ...noEffect({ "--eval": !flags.dataset && flags.eval }, "a run is sent under its own eval"),
  );
  const workspace = await session.workspace();
  readAccount(workspace);
  const runIds = [...new Set(await readRuns(session, references))];
  const options = {
    ...flags,
    evalId: flags.eval,
    comparator: { preset: flags.comparator },
    signal: session.interruption(),
    onNote: (text: string) => session.note(text),
  };
  const dataset = flags.dataset ? await pushDataset(workspace, flags.dataset, options) : undefined;
  const runs = await pushRuns(workspace, runIds, options);

  const failed = runs.filter(({ problem }) => problem !== undefined);
  const problems = failed.map(describeDelivery);
  if (dataset && dataset.undelivered.length > 0) {
    const remedy = "The same command sends what is missing.";
    problems.unshift(
      `Not delivered to Langfuse: ${listSome(dataset.undelivered)}. ${dataset.problems.join(" ")} ${remedy}`,
    );
  }
  const kept = runs.reduce((sum, { traces, newTraces }) => sum + traces - newTraces, 0);
  if (flags.images && kept > 0) {
    session.warn(
      `--images adds no pages to the ${count(kept, "trace")} that Langfuse had already.`,
    );
  }
  session.warn(...problems);
  const delivered = runs.filter((run) => !failed.includes(run)).map(describeDelivery);
  session.result({ dataset, runs }, () =>
    [...(dataset ? [describeDataset(dataset)] : []), ...delivered].join("\n"),
  );
  return problems.length > 0 ? EXIT.incomplete : EXIT.done;
};

export const pull: Action<PullFlags> = async (session, flags, [name = ""]) => {
  const workspace = await session.workspace();
  const pulled = await pullDataset(workspace, name, {
    ...flags,
    evalId: flags.eval,
    mapping: flags.fieldMapping
      ? resolveFieldMapping(flags.fieldMapping, settingsOf(workspace))
      : undefined,
    signal: session.interruption(),
    onNote: (text) => session.note(text),
  }).catch((error: unknown) => {
    throw session.signalExitCode ? new InputError("Stopped. Nothing was written.") : error;
  });
  const { directory, cases } = pulled;
  session.result(
    { id: pulled.name, eval: pulled.evalId, directory, cases },
    () => `Wrote ${count(cases, "case")} to ${directory}`,
  );
  return EXIT.done;
};
