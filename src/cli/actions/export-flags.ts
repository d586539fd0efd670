import type { ExportFormat } from "../../datasets/export-dataset.ts";
import type { FilterFlags } from "../flags.ts";
import type { GlobalOptions } from "../session.ts";

export interface ExportFlags extends GlobalOptions, FilterFlags {
  readonly mask?: boolean;
  readonly keep?: readonly string[];
  readonly format?: ExportFormat;
  readonly out?: string;
  readonly promptName?: string;
  readonly force?: boolean;
}
