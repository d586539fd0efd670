import { randomBytes } from "node:crypto";
import { basename, dirname, join, resolve } from "node:path";
import type { CaseFilter } from "../../core/case-filter.ts";
import { CaseFailure } from "../../core/failure.ts";
import { InputError } from "../../core/input-error.ts";
import { type KeepArea, keepAreasSchema } from "../../core/keep-areas.ts";
import { validate } from "../../core/validation.ts";
import { workAhead } from "../../documents/workers/work-ahead.ts";
import { poolSize } from "../../documents/workers/worker-pool.ts";
import { type Dataset, type DatasetCase, openDataset } from "../../store/dataset.ts";
import { recordEval } from "../../store/dataset-eval.ts";
import { replaceDirectory, writeDocumentCase } from "../../store/dataset-writer.ts";
import { assignPseudonyms, maskKeyPath } from "../../store/mask-key.ts";
import type { Workspace } from "../../store/workspace.ts";
import { removePath, writeFile } from "../../store/write-file.ts";
import { type ExportFormat, exportDataset, formatOfPath, writeExport } from "../export-dataset.ts";
import { chooseCases, evalOf, openCases } from "../open-cases.ts";
import { contactSheet, contactSheetPath, type SheetEntry } from "./contact-sheet.ts";
import { checkDestination } from "./destination.ts";
import { type MaskedCase, type MaskJob, maskCase } from "./mask-case.ts";

/** An item's id begins with its dataset's name, which may say whose documents they are. */
const DATASET_NAME = "masked";

export interface MaskOptions extends CaseFilter {
  /** A folder, unless there is a `format` or its extension names one. */
  readonly out: string;
  readonly format?: ExportFormat | undefined;
  readonly promptName?: string | undefined;
  /** Areas to keep in every case, besides those that its label marks. */
  readonly keep?: readonly KeepArea[] | undefined;
  /** Replaces a file, or a folder that holds nothing but a masked export. */
  readonly force?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

interface Names {
  readonly caseId: string;
  readonly maskedId: string;
}

/** It holds the old ids, so it is for the user alone. */
export interface MaskedExport {
  readonly path: string;
  readonly contactSheet: string;
  /** The file that pairs old and new ids. */
  readonly key: string;
  readonly cases: readonly (Names & Pick<MaskedCase, "blanked" | "suspect">)[];
  readonly refused: readonly { readonly caseId: string; readonly problem: string }[];
}

async function maskingOf(
  workspace: Workspace,
  dataset: Dataset,
): Promise<Pick<MaskJob, "truthSchema" | "maskRows"> & { evalId: string }> {
  if (dataset.inputKind === "json") {
    throw new InputError(
      `The cases of "${dataset.name}" are JSON, and only pages can be masked. Export them without --mask, and remove what identifies a person yourself.`,
    );
  }
  const { evalId, truthSchema, maskRows } = await evalOf(workspace, dataset, undefined);
  if (maskRows) return { evalId, truthSchema, maskRows };
  throw new InputError(
    `The labels of "${dataset.name}" are not rows on pages, so they cannot say what to keep.`,
  );
}

async function tryToMask(
  source: DatasetCase,
  job: MaskJob,
): Promise<MaskedCase | { problem: string }> {
  try {
    return await maskCase(source, job);
  } catch (error) {
    job.signal.throwIfAborted();
    if (error instanceof CaseFailure || error instanceof InputError)
      return { problem: error.message };
    throw error;
  }
}

async function writeCases(
  directory: string,
  dataset: Dataset,
  job: MaskJob,
  onProgress: MaskOptions["onProgress"],
): Promise<Pick<MaskedExport, "cases" | "refused"> & { entries: SheetEntry[] }> {
  const key = await assignPseudonyms(
    dataset.directory,
    dataset.cases.map(({ id }) => id),
  );
  // The order of the files must not tell the order of the old names.
  const named = dataset.cases
    .map((source) => ({ source, caseId: source.id, maskedId: key.get(source.id) ?? "" }))
    .sort((first, second) => first.maskedId.localeCompare(second.maskedId));
  const cases: MaskedExport["cases"][number][] = [];
  const refused: MaskedExport["refused"][number][] = [];
  const entries: SheetEntry[] = [];
  const outcomes = workAhead(named, poolSize(), async ({ source, ...names }, ended) => ({
    ...names,
    masked: await tryToMask(source, { ...job, signal: AbortSignal.any([job.signal, ended]) }),
  }));
  for await (const { caseId, maskedId, masked } of outcomes) {
    if ("problem" in masked) refused.push({ caseId, ...masked });
    else {
      const { truth, pages, blanked, suspect } = masked;
      const files = pages.map(({ png }) => ({ extension: "png", bytes: png }));
      writeDocumentCase(directory, { id: maskedId, files, expectedOutput: truth, metadata: {} });
      entries.push(
        ...pages.map(({ preview, areas }, index) => ({
          maskedId,
          page: index + 1,
          preview,
          areas,
        })),
      );
      cases.push({ caseId, maskedId, blanked, suspect });
    }
    onProgress?.(cases.length + refused.length, named.length);
  }
  return { cases, refused, entries };
}

/** Writes cases that show only their labelled rows. The export appears whole or not at all. */
export async function exportMasked(
  workspace: Workspace,
  name: string,
  options: MaskOptions,
): Promise<MaskedExport> {
  const {
    force,
    promptName,
    format = formatOfPath(options.out),
    signal = new AbortController().signal,
  } = options;
  const out = resolve(options.out);
  const keep = validate(
    keepAreasSchema,
    { keepAreas: options.keep },
    "The areas to keep",
  ).keepAreas;
  const dataset = chooseCases(openCases(workspace, name), options);
  const { evalId, ...masking } = await maskingOf(workspace, dataset);
  const check = (): void => checkDestination({ out, isFolder: !format, force }, dataset.directory);
  check();
  const staging = join(dirname(out), `.${basename(out)}.${randomBytes(4).toString("hex")}`);
  try {
    const job = { ...masking, keep, signal, workspaceDirectory: workspace.directory };
    const { entries, ...outcome } = await writeCases(staging, dataset, job, options.onProgress);
    if (outcome.cases.length === 0) {
      const problems = outcome.refused.map(({ caseId, problem }) => `\n  ${caseId}: ${problem}`);
      throw new InputError(`No case could be masked, so nothing was written.${problems.join("")}`);
    }
    // OCR takes minutes, in which something may have been put there.
    check();
    if (format) {
      const masked = { ...openDataset(staging), name: DATASET_NAME };
      await writeExport(out, exportDataset(masked, { format, promptName }), { force });
    } else {
      recordEval(staging, evalId);
      replaceDirectory(out, staging);
    }
    const sheet = contactSheetPath(out);
    writeFile(sheet, contactSheet(entries));
    return { path: out, contactSheet: sheet, key: maskKeyPath(dataset.directory), ...outcome };
  } finally {
    removePath(staging);
  }
}
