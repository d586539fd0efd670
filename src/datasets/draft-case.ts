import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { CaseFailure } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { describeIssues, validate } from "../core/validation.ts";
import { type ExtractOptions, extract } from "../runner/extract.ts";
import type { DatasetCase } from "../store/dataset.ts";
import { referToDocument } from "../store/document-reference.ts";
import type { Workspace } from "../store/workspace.ts";
import { outputAsDraft } from "./output-as-draft.ts";

/** Who drafts, and for which job. */
export interface Drafter {
  readonly workspace: Workspace;
  readonly definition: BenchmarkEvalDefinition;
  readonly strategy: ResolvedStrategy;
}

export interface DraftedLabel extends Label {
  /** The strategy's own, such as that it could not read a page. They are not saved. */
  readonly warnings: readonly string[];
}

function inputOf({ inputSchema }: BenchmarkEvalDefinition, source: DatasetCase): unknown {
  if (source.kind === "json") {
    const where = `${source.path}, line ${source.lineNumber}, input`;
    return validate(inputSchema, source.line.input, where);
  }
  if (source.documentPath) return referToDocument(source.documentPath);
  throw new InputError(`The case "${source.id}" has no document. Put one beside its labels.`);
}

/**
 * Drafts one label and saves nothing. Its metadata holds only what drafting adds. Undefined when a
 * signal or the budget cut the strategy off.
 */
export async function draftCase(
  { workspace, definition, strategy }: Drafter,
  source: DatasetCase,
  options: ExtractOptions,
): Promise<DraftedLabel | undefined> {
  const input = inputOf(definition, source);
  const { output, metadata } = await extract(workspace, definition, strategy, input, options);
  if (metadata.error) throw new CaseFailure(metadata.error.kind, metadata.error.message);
  if (metadata.status !== "ok") return undefined;
  const expectedOutput = outputAsDraft(definition, output);
  const { error } = definition.truthSchema.safeParse(expectedOutput);
  if (error) {
    const message = `The output cannot serve as a label: ${describeIssues(error)}.`;
    throw new CaseFailure("unparsable", message);
  }
  return {
    expectedOutput,
    metadata: { status: "draft", seededBy: strategy.spec },
    warnings: metadata.warnings ?? [],
  };
}
