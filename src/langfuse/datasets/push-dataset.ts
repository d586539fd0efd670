import { InputError, messageOf } from "../../core/input-error.ts";
import { count } from "../../report/wording.ts";
import { readCheckedLabel } from "../../runner/plan-cases.ts";
import { locateDataset, openDataset } from "../../store/dataset.ts";
import { evalToRun } from "../../store/dataset-eval.ts";
import { resolvePrompt } from "../../store/prompt-store.ts";
import type { Workspace } from "../../store/workspace.ts";
import { Connection, type ConnectionOptions } from "../connection.ts";
import { isOutage } from "../failure.ts";
import { RemoteDataset } from "./remote-dataset.ts";

export interface PushDatasetOptions extends ConnectionOptions {
  /** The name in Langfuse. */
  readonly as?: string | undefined;
  readonly evalId?: string | undefined;
  /** The prompt under test, in whose schema the expected outputs go. */
  readonly prompt?: string | undefined;
}

export interface DatasetDelivery {
  readonly name: string;
  created: number;
  updated: number;
  unchanged: number;
  /** The cases that did not arrive. */
  readonly undelivered: string[];
  readonly problems: string[];
}

export async function pushDataset(
  workspace: Workspace,
  reference: string,
  options: PushDatasetOptions = {},
): Promise<DatasetDelivery> {
  const connection = new Connection(workspace, options);
  const scoring = await evalToRun(workspace, reference, options.evalId);
  const { directory, cases } = openDataset(locateDataset(workspace, reference), scoring.inputKind);
  if (cases.length === 0) throw new InputError(`${directory} has no cases. Check --eval.`);
  for (const source of cases) readCheckedLabel(scoring, source);
  const prompt = options.prompt
    ? await resolvePrompt(workspace, { prompt: options.prompt })
    : undefined;
  const name = RemoteDataset.nameOf(directory, options.as);
  const what = scoring.inputKind === "document" ? "The documents themselves" : "The inputs";
  connection.note(
    `${what} will be uploaded with their labels: ${count(cases.length, "case")}, to the dataset "${name}" at ${connection.baseUrl}.`,
  );

  const counts = { created: 0, updated: 0, unchanged: 0 };
  const pending = new Set(cases.map(({ id }) => id));
  const problems: string[] = [];
  try {
    const { evalId } = scoring;
    const remote = await RemoteDataset.open(connection, { directory, evalId, as: name });
    for (const source of cases) {
      try {
        counts[(await remote.put(source, { prompt, withDocuments: true })).change]++;
        pending.delete(source.id);
      } catch (error) {
        if (isOutage(error) || options.signal?.aborted) throw error;
        problems.push(`${source.id}: ${messageOf(error)}`);
      }
    }
    remote.warnOfMisfits();
  } catch (error) {
    problems.push(options.signal?.aborted ? "It was cancelled." : messageOf(error));
  }
  return { name, ...counts, undelivered: [...pending], problems };
}
