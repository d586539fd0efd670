import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { InputError } from "../../core/input-error.ts";
import { type KeepArea, keepAreasSchema } from "../../core/keep-areas.ts";
import { isVerified } from "../../core/label.ts";
import type { MaskedRows, MaskRequest } from "../../core/masking.ts";
import { validate } from "../../core/validation.ts";
import { type DatasetCase, labelSource, readLabel } from "../../store/dataset.ts";
import { currentDocument } from "../../store/document-reference.ts";
import { type MaskedPage, maskPage } from "./mask-page.ts";

export interface MaskJob extends Pick<MaskRequest, "workspaceDirectory" | "signal"> {
  readonly truthSchema: BenchmarkEvalDefinition["truthSchema"];
  readonly maskRows: NonNullable<BenchmarkEvalDefinition["maskRows"]>;
  /** Kept in every case, besides its own. */
  readonly keep: readonly KeepArea[];
}

export interface MaskedCase extends Omit<MaskedRows, "outlines"> {
  readonly pages: readonly MaskedPage[];
}

/** It throws an `InputError` or a `CaseFailure` for a case that cannot be masked. */
export async function maskCase(source: DatasetCase, job: MaskJob): Promise<MaskedCase> {
  const { truthSchema, maskRows, keep, ...request } = job;
  const path = source.kind === "document" && source.documentPath;
  if (!path) throw new InputError('It has no document. Add it with "recbench dataset add".');
  const label = readLabel(source);
  if (label.expectedOutput === undefined)
    throw new InputError("It has no labels, which say what to keep. Label it first.");
  if (!isVerified(label)) {
    throw new InputError(
      "Its label is a draft, in which a line about the patient may pass for a result. Verify it first.",
    );
  }
  const where = labelSource(source);
  const truth = validate(truthSchema, label.expectedOutput, where);
  const areas = [...validate(keepAreasSchema, label.metadata, where).keepAreas, ...keep];
  const document = currentDocument(path);
  const { outlines, ...masked } = await maskRows({ ...request, document, truth, areas });
  const pages: MaskedPage[] = [];
  for (const [index, own] of outlines.entries()) {
    const onPage = areas.filter(({ page }) => page === index + 1);
    pages.push(await maskPage(document, index + 1, own, onPage, job.signal));
  }
  return { ...masked, pages };
}
