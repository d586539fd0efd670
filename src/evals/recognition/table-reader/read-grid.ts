import { type Field, joinFields, misalignment } from "./field.ts";
import { type Line, leadingOf } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import { completeNames } from "./names.ts";
import { isShort, partsAt } from "./record-parts.ts";
import { groupIntoRecords } from "./records.ts";
import { isMeasured, type Region } from "./regions.ts";
import type { Candidate, Setting } from "./result.ts";
import { type Entry, type Grid, ownUnit } from "./roles.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** In font sizes: how far below a result it may be given again in another unit. */
const RESTATEMENT_REACH = 3.2;

function valuesOf(entries: readonly Entry[]): Entry[] {
  const hasName = entries.some(({ role }) => role === "name");
  const values = entries.filter((entry, index) => {
    const { role, kind, head, label, title, isInline } = entry;
    if (role !== "value" || (entries[index - 1]?.kind === "date" && !title)) return false;
    if (kind === "flag") return /^\(?\+|^\p{Lu}$/u.test(head.text);
    if (kind === "text")
      return hasName && isShort(entry) && !isInline && /[\p{L}\d]/u.test(head.text);
    return (
      ["number", "bound", "interval", "finding"].includes(kind) && !signsOf(label?.text).isCaption
    );
  });
  const several = values.filter(({ kind, date, unit }) => {
    const isMark =
      kind === "flag" && values.some((other) => other.kind !== kind && other.date === date);
    return kind === "number" || (date && !isMark) || (kind === "bound" && unit);
  });
  return several.length > 0 ? several : values.slice(0, 1);
}

/** A name's cell, with the figures in its phrase that no column wants: "Thrombin time 2". */
function nameIn(entries: readonly Entry[]): Field | undefined {
  const named = entries.filter(
    ({ kind, head }) =>
      (kind === "text" ? /[\p{L}\d]/u : /\p{L}/u).test(head.text) && kind !== "date",
  );
  const name =
    named.find(({ role }) => role === "name") ?? named.find(({ title }) => title === "name");
  const next = name && entries[entries.indexOf(name) + 1];
  if (!name || !next?.isInline || next.role === "value") return name?.head;
  // With a range in it, a line that has no value is a comment.
  if (!entries.some(({ role }) => role === "value"))
    return next.kind === "number" ? joinFields([name.head, next.head]) : undefined;
  return next.role === "other"
    ? joinFields([name.head, next.head, ...(next.unit ? [next.unit] : [])])
    : name.head;
}

/** Reads a region as a table with these columns: one candidate for each value. */
export function readGrid(region: Region, grid: Grid, setting: Setting): Candidate[] {
  const { entriesOf, margin } = grid;
  const lines = region.lines.filter((line) => entriesOf(line).some(({ role }) => role !== "other"));
  const dates =
    region.dates.length > 1 ? region.dates.flatMap(({ date }) => date ?? []) : undefined;
  const isLetterhead = region.place === "before" && lines.filter(isMeasured).length < 2;
  const names = new Map(lines.map((line) => [line, nameIn(entriesOf(line))]));
  // A test whose value is lost, or was never printed, keeps its range from its neighbours.
  const isBlank = (line: Line): boolean =>
    signsOf(names.get(line)?.text).isKnown &&
    entriesOf(line).some(({ role, label }) => role === "range" && !label);
  const valued = lines.filter((line) => valuesOf(entriesOf(line)).length > 0 || isBlank(line));
  const records = groupIntoRecords(lines, valued, setting.rules);
  const candidates: Candidate[] = [];
  const wholeNames = completeNames(records, names, setting.isOcr);
  for (const [index, { line, lines: around }] of records.entries()) {
    const values = valuesOf(entriesOf(line));
    const last = candidates.findLast((other) => other.unit);
    const restates = values.some((value) => {
      const isUnder =
        last &&
        leadingOf(last.line, line) < RESTATEMENT_REACH &&
        misalignment(last.value, value) < 2 * line.size;
      return isUnder && (ownUnit(value) ?? last.unit)?.text !== last.unit?.text;
    });
    const name = wholeNames[index] ?? (restates ? last?.name : undefined);
    const isOwn = (other: Line): boolean => {
      const text = names.get(other);
      return (
        !text ||
        other === line ||
        signsOf(text.text).isRemark ||
        !!name?.words.some((word) => text.words.includes(word))
      );
    };
    for (const value of values) {
      const placeEvidence = weigh(WEIGHTS.result, {
        titled: value.title === "value" && (region.place === "under" ? 1 : 0.5),
        beforeHeader: isLetterhead,
        afterOtherWords:
          value.lead && !restates && !name?.words.some((word) => value.lead?.words.includes(word)),
        beforeName: name && value.left < name.left && !value.title,
      });
      const parts = partsAt(
        { grid, line, lines: around.filter(isOwn), values, value },
        setting.sex,
      );
      candidates.push({
        ...parts,
        line,
        name,
        value,
        date: value.date,
        dates,
        margin,
        placeEvidence,
      });
    }
  }
  return candidates;
}
