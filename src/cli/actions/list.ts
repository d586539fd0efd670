import { messageOf } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { FAMILY_LABELS } from "../../core/strategy.ts";
import { describeEval } from "../../report/eval-description.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import { type ColumnOf, numberColumn, tableOf, textColumn } from "../../report/formats/table.ts";
import { modelsOf } from "../../report/run-labels.ts";
import { formatScore } from "../../report/wording.ts";
import { listRunsWithScores } from "../../results/list-runs.ts";
import { listStrategies, type StrategyListing } from "../../runner/list-strategies.ts";
import { statusOfCase } from "../../store/case-status.ts";
import { listDatasetNames, openDataset } from "../../store/dataset.ts";
import { evalsThatRead } from "../../store/dataset-eval.ts";
import { listPromptNames, readNamedPrompt } from "../../store/prompt-store.ts";
import { datasetsDirectory, type Workspace } from "../../store/workspace.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { LIST_SUBJECTS } from "../flags.ts";
import type { Session } from "../session.ts";

type Lister = (session: Session, workspace: Workspace, evalId: string | undefined) => Promise<void>;

function show<Row>(
  session: Session,
  rows: readonly Row[],
  columns: ColumnOf<Row>[],
  whenEmpty = "None.",
): void {
  session.result(rows, () =>
    rows.length > 0 ? renderPlainTables([tableOf("", rows, columns)]) : whenEmpty,
  );
}

function readiness({ ready, missingKeys }: StrategyListing): string {
  if (ready) return "ready";
  return `needs ${missingKeys.join(", ") || "options"}`;
}

function describeDataset(
  workspace: Workspace,
  id: string,
): { id: string; inputKind?: string; cases?: number; labelled?: number; problem?: string } {
  try {
    const { inputKind, cases } = openDataset(datasetsDirectory(workspace, id));
    const labelled = cases.filter((one) => statusOfCase(one).status !== "unlabelled");
    return { id, inputKind, cases: cases.length, labelled: labelled.length };
  } catch (error) {
    return { id, problem: messageOf(error) };
  }
}

const LISTERS: Record<(typeof LIST_SUBJECTS)[number], Lister> = {
  async evals(session, { registry }, evalId) {
    const definitions = evalId ? [await registry.getEval(evalId)] : await registry.getEvals();
    show(
      session,
      definitions.map((definition) => ({ id: definition.evalId, ...describeEval(definition) })),
      [
        textColumn("Eval", ({ id }) => id),
        textColumn("Input", ({ inputKind }) => inputKind),
        textColumn("Primary score", ({ primaryScore }) => primaryScore),
        textColumn("Description", ({ description }) => description),
      ],
    );
  },
  async strategies(session, workspace, evalId = DEFAULT_EVAL) {
    show(session, await listStrategies(workspace, evalId), [
      textColumn("Strategy", ({ id }) => id),
      textColumn("Family", ({ family }) => FAMILY_LABELS[family]),
      textColumn("State", readiness),
      textColumn("Description", ({ description }) => description),
    ]);
  },
  async datasets(session, workspace, evalId) {
    const columns: ColumnOf<ReturnType<typeof describeDataset>>[] = [
      textColumn("Dataset", ({ id }) => id),
      textColumn("Input", ({ inputKind }) => inputKind),
      numberColumn("Cases", ({ cases }) => cases),
      numberColumn("Labelled", ({ labelled }) => labelled),
      textColumn("Problem", ({ problem }) => problem),
    ];
    const all = listDatasetNames(workspace).map((id) => describeDataset(workspace, id));
    if (!evalId) {
      return show(
        session,
        all,
        columns,
        'No datasets yet. Make one with "recbench generate NAME".',
      );
    }
    const definition = await workspace.registry.getEval(evalId);
    const fitting: typeof all = [];
    for (const described of all) {
      // One that cannot be opened may be the eval's, and its problem must show.
      const evals = described.problem
        ? [definition]
        : await evalsThatRead(workspace, openDataset(datasetsDirectory(workspace, described.id)));
      if (evals.includes(definition)) fitting.push(described);
    }
    show(session, fitting, columns, `No dataset fits the eval "${evalId}".`);
  },
  async runs(session, workspace, evalId) {
    const { runs, unreadable } = await listRunsWithScores(workspace, evalId);
    session.warn(...unreadable.map(({ reason }) => reason));
    const columns: ColumnOf<(typeof runs)[number]>[] = [
      textColumn("Run", ({ id }) => id),
      textColumn("Name", ({ label }) => label),
      textColumn("Eval", (run) => run.eval),
      textColumn("Strategy", ({ name, strategy }) => name && strategy),
      textColumn("Model", modelsOf),
      textColumn("Dataset", ({ dataset }) => dataset),
      textColumn("Status", ({ status }) => status),
      numberColumn("Cases", ({ caseCount }) => caseCount),
      numberColumn("Failed", ({ failed }) => failed),
      numberColumn("Removed", ({ removed }) => removed || ""),
      numberColumn("Score", ({ score }) => formatScore(score)),
      textColumn("Problem", ({ problem }) => problem),
    ];
    show(
      session,
      runs,
      columns,
      evalId ? `No runs of the eval "${evalId}".` : 'No runs yet. Try "recbench demo".',
    );
  },
  async prompts(session, workspace, evalId) {
    session.warn(...noEffect({ "--eval": evalId }, "a prompt belongs to no eval"));
    const prompts = listPromptNames(workspace).map((id) => ({
      id,
      source: readNamedPrompt(workspace, id).source,
    }));
    show(session, prompts, [
      textColumn("Prompt", ({ id }) => id),
      textColumn("Source", ({ source }) => source),
    ]);
  },
  async switches(session, { registry }, evalId = DEFAULT_EVAL) {
    const { switches, presets } = describeEval(await registry.getEval(evalId)).comparators;
    const rows = Object.entries(switches).map(([id, definition]) => ({ id, ...definition }));
    show(session, rows, [
      textColumn("Switch", ({ id }) => id),
      ...Object.entries(presets).map(([name, values]) =>
        textColumn<{ id: string }>(name, ({ id }) => String(values[id])),
      ),
      textColumn("Meaning", ({ group, label }) => (group ? `${group}: ${label}` : label)),
    ]);
  },
};

export const list: Action<{ eval?: string }> = async (session, flags, [subject]) => {
  await LISTERS[subject as keyof typeof LISTERS](session, await session.workspace(), flags.eval);
  return EXIT.done;
};
