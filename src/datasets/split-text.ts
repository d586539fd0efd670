import { numberColumn, type Table, tableOf, textColumn } from "../report/formats/table.ts";
import { count } from "../report/wording.ts";
import type { DatasetSplit } from "./split-dataset.ts";

export function summariseSplit({ development, heldOut, changed, seed }: DatasetSplit): string {
  const sides = `${development.length} development and ${count(heldOut.length, "held-out case")}, with the seed ${seed}.`;
  const kept = development.length + heldOut.length - changed.length;
  if (kept === 0) return sides;
  return changed.length === 0
    ? `${sides} Every case keeps its side.`
    : `${sides} The side is new for ${count(changed.length, "case")}, and unchanged for ${kept}.`;
}

export function splitTable({ groups }: DatasetSplit): Table {
  return tableOf("", groups, [
    textColumn("Language", ({ language }) => language),
    textColumn("Kind", ({ kind }) => kind),
    numberColumn("Development", ({ development }) => development),
    numberColumn("Held-out", ({ heldOut }) => heldOut),
  ]);
}
