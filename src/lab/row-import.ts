import type { ResultRow } from "./result-row.ts";

/** How `dataset import` makes a JSON eval's cases from the results of one report. */
export interface RowImport {
  /** The fields that a source must have, such as `name`. */
  readonly needs: readonly string[];
  /** An expected output is given only where the rows state it. */
  toCases(
    rows: readonly ResultRow[],
    language: string | undefined,
  ): { readonly input: unknown; readonly expectedOutput?: unknown }[];
}

// Declared here, so that the hook is typed although the core knows nothing of lab rows.
declare module "../core/eval.ts" {
  interface DatasetHooks {
    readonly rowImport?: RowImport;
  }
}
