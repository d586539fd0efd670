import type { CaseMetadata } from "./case-metadata.ts";

export interface Label {
  /** As written, not yet checked against the eval's schema. Undefined for a case with no labels. */
  readonly expectedOutput: unknown;
  readonly metadata: CaseMetadata;
}

export interface RevisedLabel {
  readonly label: Label;
  /** Null while the case has no truth file. */
  readonly revision: string | null;
}

export function isVerified({ expectedOutput, metadata }: Label): boolean {
  return expectedOutput !== undefined && metadata.status !== "draft";
}

/** A label that is left with no tag is as it was before it had any. */
export function withTags(label: Label, tags: readonly string[]): Label {
  const { tags: _, ...others } = label.metadata;
  return { ...label, metadata: tags.length > 0 ? { ...label.metadata, tags: [...tags] } : others };
}

export function asDraft(label: Label): Label {
  return { ...label, metadata: { ...label.metadata, status: "draft" } };
}

export function asVerified(label: Label): Label {
  return { ...label, metadata: { ...label.metadata, status: "verified" } };
}
