import { type Box, overlapArea } from "../../../core/box.ts";
import type { Word } from "../../../core/document.ts";
import type { Finding, PageText } from "../../../core/eval.ts";
import { groupBy } from "../../../core/group-by.ts";
import { drawnBox } from "../../../core/place.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { nameRow, rowFaults } from "../../../lab/label-faults.ts";
import type { ResultRow } from "../../../lab/result-row.ts";

/** Boxes are drawn by hand, and rounded. */
const EDGE_TOLERANCE = 0.005;

function isOffPage({ x, y, width, height }: Box): boolean {
  return Math.min(x, y) < -EDGE_TOLERANCE || Math.max(x + width, y + height) > 1 + EDGE_TOLERANCE;
}

function boxErrors(row: ResultRow, index: number): Omit<Finding, "severity">[] {
  const { bbox } = row;
  const faults = [
    bbox && isOffPage(bbox) && "has a box beyond the page. Give fractions from 0 to 1",
    bbox && bbox.width * bbox.height === 0 && "has a box with no area",
  ];
  return faults.flatMap((fault) =>
    fault ? [{ rule: "box", message: `${nameRow(row, index)} ${fault}.` }] : [],
  );
}

/** Reports do repeat results, on a summary page or under another date, so all of that must agree. */
function duplicateRows(rows: readonly ResultRow[]): Finding[] {
  const groups = groupBy(
    rows.entries(),
    ([, { name, value, unit, range, page, date, specimen, bbox }]) =>
      JSON.stringify([
        foldText(name),
        value,
        unit || null,
        range || null,
        page ?? 1,
        date,
        specimen,
        bbox,
      ]),
  );
  return [...groups.values()].flatMap(([[first], ...repeats]) =>
    repeats.map(([index, row]) => ({
      severity: "warning",
      rule: "duplicate-row",
      message: `${nameRow(row, index)} repeats row ${first + 1}. Delete it unless the page prints it twice.`,
    })),
  );
}

export function lintRows(rows: readonly ResultRow[], pageCount: number | undefined): Finding[] {
  const errors = [...rowFaults(rows, pageCount), ...rows.flatMap(boxErrors)].map(
    ({ rule, message }): Finding => ({ severity: "error", rule, message }),
  );
  return [...errors, ...duplicateRows(rows)];
}

function foldPrint(text: string): string {
  return foldText(text)
    .replace(/[‐‑‒–—−]/g, "-")
    .replaceAll(",", ".");
}

/** Spaces may fall anywhere, but `5.3` is not found in `15.3` or `5.31`. It is in `5.31)`. */
function textFinder(words: readonly Word[]): (value: string) => boolean {
  const texts = words.map(({ text }) => foldPrint(text).replaceAll(" ", ""));
  const joined = texts.join("");
  const wordEdges = new Set([0]);
  let length = 0;
  for (const text of texts) {
    length += text.length;
    wordEdges.add(length);
  }
  const splitsNumber = (at: number): boolean => {
    const [before, after] = [joined.slice(Math.max(0, at - 2), at), joined.slice(at, at + 2)];
    const isFootnoteMark = /^\d\)/.test(after);
    return !wordEdges.has(at) && !isFootnoteMark && /\d\|\.?\d|\d\.\|\d/.test(`${before}|${after}`);
  };
  const has = (wanted: string): boolean => {
    for (let at = joined.indexOf(wanted); at >= 0; at = joined.indexOf(wanted, at + 1)) {
      if (!splitsNumber(at) && !splitsNumber(at + wanted.length)) return true;
    }
    return false;
  };
  return (value) => {
    const parts = foldPrint(value).split(" ");
    // A value in words may wrap, with the other columns' text between its lines.
    return has(parts.join("")) || (parts.length > 1 && /\p{L}/u.test(value) && parts.every(has));
  };
}

/** Looks for each value in the text layer: in its box, on its page, and then anywhere. */
export function findValues(
  rows: readonly ResultRow[],
  pages: readonly PageText[],
): { sought: number; findings: Finding[] } {
  const finders = pages.map((words) => words && textFinder(words));

  function faultOf(value: string, row: ResultRow): string | undefined {
    const [page, bbox] = [row.page, drawnBox(row.bbox)];
    const printedOn = finders.flatMap((find, index) => (find?.(value) ? [index + 1] : []));
    if (printedOn.length === 0) return "is not in the text layer";
    if (page && !printedOn.includes(page))
      return `is not on page ${page}, but is on page ${printedOn[0]}`;
    if (!bbox || isOffPage(bbox) || (!page && pages.length > 1)) return undefined;
    const inBox = pages[(page ?? 1) - 1]?.filter(({ box }) => overlapArea(box, bbox) > 0) ?? [];
    return textFinder(inBox)(value) ? undefined : "is on its page, but not in its box";
  }

  const sought = [...rows.entries()].filter(([, { value, page, unscored }]) => {
    const isReadable = page ? finders[page - 1] : finders.every(Boolean);
    return isReadable && value?.trim() && !unscored?.includes("value");
  });
  const findings = sought.flatMap(([index, row]): Finding[] => {
    const fault = faultOf(row.value ?? "", row);
    const message = `${nameRow(row, index)}: the value "${row.value?.slice(0, 40)}" ${fault}.`;
    return fault ? [{ severity: "warning", rule: "value-not-found", message }] : [];
  });
  return { sought: sought.length, findings };
}
