import { isRecord } from "../core/canonical-json.ts";
import { messageOf } from "../core/input-error.ts";
import { type DatasetCase, readLabel } from "./dataset.ts";
import { FileMemo } from "./file-memo.ts";
import { fileStamp } from "./hash.ts";

export interface CaseStatus {
  readonly id: string;
  readonly status: "unlabelled" | "draft" | "verified" | "broken";
  readonly rows?: number | undefined;
  readonly seededBy?: string | undefined;
  readonly problem?: string;
}

function readStatus(source: DatasetCase): CaseStatus {
  const { id } = source;
  try {
    const { expectedOutput, metadata } = readLabel(source);
    if (expectedOutput === undefined) return { id, status: "unlabelled" };
    const rows = isRecord(expectedOutput) ? expectedOutput.parameters : undefined;
    return {
      id,
      status: metadata.status ?? "verified",
      rows: Array.isArray(rows) ? rows.length : undefined,
      seededBy: metadata.seededBy ?? undefined,
    };
  } catch (error) {
    return { id, status: "broken", problem: messageOf(error) };
  }
}

const known = new FileMemo<CaseStatus>();

/** A truth file is read again only once it has been written, which keeps long lists quick. */
export function statusOfCase(source: DatasetCase): CaseStatus {
  if (source.kind === "json" || !source.truthPath) return readStatus(source);
  return known.get(source.truthPath, fileStamp(source.truthPath), () => readStatus(source));
}
