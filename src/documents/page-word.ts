import type { Edges } from "../core/box.ts";
import type { Word } from "../core/document.ts";

export interface PageWord extends Word {
  /**
   * Where the word sits once the page is turned and straightened so that its lines run left to
   * right. Both axes share one arbitrary unit. Layout is worked out here, and shown with `box`.
   */
  readonly upright: Edges;
  /** From 0 to 1: how sure OCR is of it. */
  readonly confidence?: number;
}
