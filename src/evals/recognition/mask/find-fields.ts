import { type Box, boxFromEdges, boxToEdges, type Edges, overlapArea } from "../../../core/box.ts";
import { heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { sharesColumn } from "../locate/printed-page.ts";
import { isSure, matchField, type PrintedField } from "./match-field.ts";
import { type Phrase, phrasesOf } from "./phrases.ts";

/** About a line, as a share of the page, since boxes are seldom drawn exactly. */
const SLACK = 0.014;
/** In lines from the name. A range may stand this far off, in a list of tiers. */
const FURTHEST_FIELD = 3.5;
const LEVEL = 0.5;
/** What each of these takes from a match's likeness, when matches compete. */
const COSTS = {
  lineAway: 0.15,
  /** For each height of type. It only parts equals, such as the flags of two dates. */
  sideways: 0.0002,
  outsideBox: 0.04,
  partOfCell: 0.02,
  otherField: 0.6,
  partOfName: 0.5,
  otherRow: 2,
};
/** The name counts for more than the value, which many rows may share. */
const NAME_WEIGHT = 3;

export interface PrintedPage {
  readonly words: readonly PageWord[];
  readonly isOcr: boolean;
}

interface Match extends Phrase {
  readonly likeness: number;
  readonly merit: number;
}

export type FoundFields = Partial<Record<PrintedField, Match | undefined>>;

export function wordsIn(box: Box, words: readonly PageWord[]): PageWord[] {
  return words.filter(
    (word) => overlapArea(word.box, box) > 0.5 * word.box.width * word.box.height,
  );
}

function widened(box: Box, across: number): Box {
  const { left, top, right, bottom } = boxToEdges(box);
  return boxFromEdges({
    left: left - across,
    top: top - SLACK,
    right: right + across,
    bottom: bottom + SLACK,
  });
}

/** 0 for a phrase that is level with any part of `edges`. */
function linesFrom(edges: Edges, { upright, words }: Phrase): number {
  const size = heightOf(words[0]?.upright ?? upright);
  const gap = Math.max(edges.top - upright.bottom, upright.top - edges.bottom) / size;
  return Math.max(0, gap + 0.6);
}

function gapBetween(first: Edges, second: Edges): number {
  return Math.max(first.left - second.right, second.left - first.right) / heightOf(first);
}

/** Near the row's name or, where tests run across the page, plainly in its column. */
function belongsTo(edges: Edges, match: Match): boolean {
  const isBelow = match.upright.top > edges.top && sharesColumn(edges, match.upright);
  return linesFrom(edges, match) < FURTHEST_FIELD || (isBelow && isSure(match.likeness));
}

function isPartOf(phrase: Phrase, others: readonly (Phrase | undefined)[]): boolean {
  return phrase.words.every((word) => others.some((other) => other?.words.includes(word)));
}

function best<Item extends { readonly merit: number }>(
  items: readonly Item[],
  cost: (item: Item) => number = () => 0,
): Item | undefined {
  return items
    .map((item) => ({ ...item, merit: item.merit - cost(item) }))
    .sort((first, second) => second.merit - first.merit)[0];
}

/** The print of each of a row's fields, in or about its box. `taken` are other rows' values. */
export function findFields(
  row: ResultRow,
  box: Box,
  page: PrintedPage,
  taken: ReadonlySet<PageWord>,
): FoundFields {
  const inside = new Set(wordsIn(box, page.words));
  const near = phrasesOf(wordsIn(widened(box, SLACK), page.words));
  const matches = (field: PrintedField, phrases = near): Match[] =>
    phrases.flatMap((phrase) => {
      const likeness = matchField(phrase.text, field, row, page.isOcr);
      const cost =
        (phrase.words.every((word) => inside.has(word)) ? 0 : COSTS.outsideBox) +
        (phrase.isWhole ? 0 : COSTS.partOfCell);
      return likeness > 0 ? { ...phrase, likeness, merit: likeness - cost } : [];
    });

  // One name may have the same value under two dates, and each is one row's.
  const values = matches("value").map((match) => {
    const isTaken = match.words.some((word) => taken.has(word));
    return { ...match, merit: match.merit - (isTaken ? COSTS.otherRow : 0) };
  });
  const pairs = matches("name").flatMap((name) => {
    const value = best(
      values.filter((match) => belongsTo(name.upright, match)),
      (match) =>
        COSTS.lineAway * Math.min(FURTHEST_FIELD, linesFrom(name.upright, match)) +
        (isPartOf(match, [name]) ? COSTS.partOfName : 0),
    );
    // A name that is only somewhat like the row's, and on another line, is its neighbour's.
    const isOwn = isSure(name.likeness) || !value || linesFrom(name.upright, value) < LEVEL;
    if (!isOwn) return [];
    return { name, value, merit: NAME_WEIGHT * name.merit + (value?.merit ?? 0) };
  });
  const { name, value } = best(pairs) ?? { value: best(values) };
  const found: FoundFields = { name, value };
  const anchors = [name, value].flatMap((match) => match?.upright ?? []);
  if (anchors.length === 0) return found;

  const extent = unionOfEdges(anchors);
  const choose = (candidates: readonly Match[]): Match | undefined =>
    best(
      candidates.filter((match) => belongsTo(extent, match)),
      (match) =>
        COSTS.lineAway * linesFrom(value?.upright ?? extent, match) +
        COSTS.sideways * (value ? gapBetween(value.upright, match.upright) : 0) +
        (isPartOf(match, Object.values(found)) ? COSTS.otherField : 0),
    );
  for (const field of ["range", "unit", "flag"] as const) found[field] = choose(matches(field));
  // A located box leaves out a range that wraps or stands in two columns.
  if (row.range && !found.range) {
    const band = phrasesOf(wordsIn(widened(box, 1), page.words));
    found.range = choose(matches("range", band).filter(({ likeness }) => isSure(likeness)));
  }
  return found;
}
