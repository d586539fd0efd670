import type { DocumentKind } from "../../core/case-metadata.ts";
import type { ImportRequest } from "../../datasets/import-request.ts";
import { type ImportPlan, planImport } from "../../datasets/plan-import.ts";
import { describeChange, previewImport } from "../../datasets/preview-import.ts";
import {
  type CaseChange,
  listChanges,
  refuseOverwriting,
  writeImport,
} from "../../datasets/write-import.ts";
import { rowsOf } from "../../lab/result-row.ts";
import { resolveFieldMapping } from "../../providers/custom/resolve-field-mapping.ts";
import { printable, renderPlainTables } from "../../report/formats/plain-text.ts";
import { count } from "../../report/wording.ts";
import { settingsOf } from "../../runner/resolve-strategy.ts";
import { sum } from "../../stats/summary.ts";
import { evalToRun } from "../../store/dataset-eval.ts";
import type { Action } from "../action.ts";
import { confirm } from "../confirm.ts";
import { EXIT } from "../exit-codes.ts";

interface ImportFlags extends Omit<ImportRequest, "name" | "paths" | "mapping" | "metadata"> {
  readonly eval?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly force?: boolean;
  readonly fieldMapping?: string;
  readonly language?: string;
  readonly kind?: DocumentKind;
  readonly tag?: string[];
  readonly labelledBy?: string;
  readonly draft?: boolean;
}

function toJson(
  { dataset, columns, encodings, warnings }: ImportPlan,
  changes: readonly CaseChange[],
): object {
  const items = changes.map((change) => {
    const { id, expectedOutput, documentPath } = change.imported;
    return {
      caseId: id,
      change: describeChange(change),
      document: documentPath,
      rows: rowsOf(expectedOutput)?.length,
    };
  });
  return {
    id: dataset.name,
    directory: dataset.directory,
    cases: items.length,
    columns,
    encodings,
    items,
    warnings,
  };
}

export const importDataset: Action<ImportFlags> = async (session, flags, [name = "", ...paths]) => {
  const workspace = await session.workspace();
  const definition = await evalToRun(workspace, name, flags.eval);
  const { language, kind, tag: tags, labelledBy } = flags;
  const setup = settingsOf(workspace);
  const plan = await planImport(workspace, definition, {
    ...flags,
    name,
    paths,
    mapping: flags.fieldMapping ? resolveFieldMapping(flags.fieldMapping, setup) : undefined,
    metadata: { language, kind, tags, labelledBy, status: flags.draft ? "draft" : undefined },
  });
  const changes = listChanges(plan);
  const preview = printable(renderPlainTables(previewImport(plan, changes)));
  const asks = process.stdin.isTTY && process.stderr.isTTY && !flags.yes && !flags.dryRun;
  if (!session.options.json) session.print(`${preview}\n`);
  else if (asks) session.note(preview);
  session.warn(...plan.warnings);

  const rows = sum(plan.cases.map(({ expectedOutput }) => rowsOf(expectedOutput)?.length ?? 0));
  const what = `${count(plan.cases.length, "case")}${rows > 0 ? ` with ${count(rows, "row")}` : ""} to ${plan.dataset.directory}`;
  if (!flags.force && !flags.dryRun) refuseOverwriting(changes, plan.dataset);
  const written = !flags.dryRun && (!asks || (await confirm(`Write ${what}?`)));
  if (written) await writeImport(plan, { evalId: definition.evalId, force: flags.force });
  session.result({ ...toJson(plan, changes), eval: definition.evalId, written }, () =>
    written ? `Wrote ${what}` : `Nothing was written. The import would write ${what}`,
  );
  const unlabelled = plan.cases.filter(({ expectedOutput }) => expectedOutput === undefined).length;
  if (written && unlabelled > 0) {
    session.note(
      `No expected output for ${count(unlabelled, "case")}. To draft them: recbench dataset draft ${name} --eval ${definition.evalId} --strategy local`,
    );
  }
  return EXIT.done;
};
