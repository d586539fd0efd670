import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { messageOf } from "../core/input-error.ts";
import { type DatasetCase, readLabel } from "./dataset.ts";
import { FileMemo } from "./file-memo.ts";
import { fileStamp } from "./hash.ts";

export interface CaseStatus {
  readonly id: string;
  readonly status: "unlabelled" | "draft" | "verified" | "broken";
  readonly rows?: number | undefined;
  readonly seededBy?: string | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly problem?: string;
}

type Outliner = Pick<BenchmarkEvalDefinition, "evalId" | "outlineTruth">;

function readStatus(source: DatasetCase, definition?: Outliner): CaseStatus {
  const { id } = source;
  try {
    const { expectedOutput, metadata } = readLabel(source);
    const tags = metadata.tags ?? undefined;
    if (expectedOutput === undefined) return { id, status: "unlabelled", tags };
    return {
      id,
      status: metadata.status ?? "verified",
      rows: definition?.outlineTruth?.(expectedOutput)?.rows,
      seededBy: metadata.seededBy ?? undefined,
      tags,
    };
  } catch (error) {
    return { id, status: "broken", problem: messageOf(error) };
  }
}

const known = new FileMemo<CaseStatus>();

/** A truth file is read again only once it has been written, which keeps long lists quick. The eval counts the rows. */
export function statusOfCase(source: DatasetCase, definition?: Outliner): CaseStatus {
  if (source.kind === "json" || !source.truthPath) return readStatus(source, definition);
  return known.get(`${definition?.evalId} ${source.truthPath}`, fileStamp(source.truthPath), () =>
    readStatus(source, definition),
  );
}
