import { isRecord } from "../core/canonical-json.ts";
import { messageOf } from "../core/input-error.ts";
import { type DatasetCase, readLabel } from "./dataset.ts";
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

const known = new Map<string, { readonly stamp: unknown; readonly status: CaseStatus }>();

/** A truth file is read again only once it has been written, which keeps long lists quick. */
export function statusOfCase(source: DatasetCase): CaseStatus {
  if (source.kind === "json" || !source.truthPath) return readStatus(source);
  const stamp = fileStamp(source.truthPath);
  const earlier = known.get(source.truthPath);
  const status = earlier && earlier.stamp === stamp ? earlier.status : readStatus(source);
  known.set(source.truthPath, { stamp, status });
  return status;
}
