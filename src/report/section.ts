import type { ChartData } from "./chart-data.ts";
import type { Table } from "./formats/table.ts";

/** A finding as plain data, which a terminal, the web app and the HTML report each show in their way. */
export interface Section {
  readonly title: string;
  /** The finding first. */
  readonly sentences?: readonly string[];
  /** Something to copy and run. */
  readonly command?: string | undefined;
  readonly charts?: readonly ChartData[];
  readonly tables?: readonly Table[];
}
