import type { DocumentReference } from "./document.ts";
import type { KeepArea } from "./keep-areas.ts";

/** In fractions of the page as displayed. */
export type Polygon = readonly { readonly x: number; readonly y: number }[];

export interface MaskRequest {
  readonly document: DocumentReference;
  /** It fits the eval's truth schema. */
  readonly truth: unknown;
  readonly areas: readonly KeepArea[];
  /** Its cache keeps the pages' words. */
  readonly workspaceDirectory: string;
  readonly signal: AbortSignal;
}

export interface MaskedRows {
  /** It says nothing that the outlines and the marked areas do not show. */
  readonly truth: unknown;
  /** For each page, the print of its rows. */
  readonly outlines: readonly (readonly Polygon[])[];
  /** A field's name, once for each row that lost it because its print is not kept. */
  readonly blanked: readonly string[];
  /** Words that are kept and may be about a person, such as "Patient". */
  readonly suspect: readonly string[];
}
