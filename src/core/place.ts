import type { Box } from "./box.ts";

/** Where a row is printed. */
export interface Place {
  readonly page: number;
  readonly box: Box;
}
