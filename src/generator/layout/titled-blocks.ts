import type { Part, Test } from "../content/report.ts";
import { sectionTitle } from "./body.ts";
import type { Block, Setting } from "./design.ts";
import type { Sheet } from "./sheet.ts";

export function inGroupsOf<Item>(size: number, items: readonly Item[]): Item[][] {
  const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, index) => index * size);
  return starts.map((start) => items.slice(start, start + size));
}

/** For a body that is no table: each section's title, joined to the first of its drawings. */
export function titledBlocks(
  { sections }: Part,
  width: number,
  setting: Setting,
  draw: (tests: readonly Test[]) => Sheet[],
): Block[] {
  return sections.flatMap(({ title, tests }) =>
    draw(tests).map((sheet, index) => ({
      sheet: index === 0 ? sectionTitle(title, width, setting).append(sheet) : sheet,
    })),
  );
}
