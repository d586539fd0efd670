import { heightOf, middleOf, widthOf } from "../../../documents/geometry.ts";
import { type Field, foldedText, joinLines, ofKind } from "./field.ts";
import { type Line, leadingOf } from "./line.ts";
import { isKnownAnalyte, signsOf } from "./name-signs.ts";
import type { LineRecord } from "./records.ts";
import { isMeasured } from "./regions.ts";
import { DANGLING } from "./vocabulary.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** In font sizes. */
const [HALF_LEADING, INDENT, WIDEST_LEADING, FAR_LONGER] = [0.95, 1.5, 1.75, 6];

/** In letters. */
const LONG_LINE = 26;

type Names = ReadonlyMap<Line, Field | undefined>;

/** What the names of one table have in common. */
interface Habits {
  /** The right edge of the longest name, up to which a line may be filled. */
  readonly limit: number;
  /** How far the sizes of one print differ. */
  readonly tolerance: number;
  /** Bracketed lines follow names that had room to spare, so they are methods. */
  readonly printsMethods?: boolean;
}

function overflows(upper: Field, lower: Field, { limit }: Habits): boolean {
  const firstWord = lower.text.split(" ", 1)[0] ?? "";
  const needed = (widthOf(lower) * (firstWord.length + 1)) / lower.text.length + heightOf(lower);
  return upper.right + needed > limit;
}

/** The log-odds that a name's lines so far go on in the next, by their words and print alone. */
function wraps(lines: readonly Field[], lower: Field, habits: Habits): number {
  const [name, upper = lower] = [joinLines(lines), lines.at(-1)];
  const size = Math.max(heightOf(upper), heightOf(lower));
  const [left, right] = [(lower.left - upper.left) / size, (lower.right - upper.right) / size];
  const isAligned =
    (left > -1 && left < INDENT) || Math.min(Math.abs(left + right), Math.abs(right)) < 0.3;
  if (!isAligned || middleOf(lower) - middleOf(upper) > WIDEST_LEADING * size) return -Infinity;
  const [above, below] = [signsOf(name.text), signsOf(lower.text)];
  const isAbbreviation = below.isBracketed && isKnownAnalyte(lower.text.slice(1, -1));
  const knownTogether = isKnownAnalyte(joinLines([name, lower]).text);
  const isAnother = below.isKnown || (above.isKnown && /^\p{Lu}\p{Ll}+ /u.test(lower.text));
  const isMethod = below.isMethod && !/^\(calc\S*$/i.test(lower.text);
  const isFarLonger = lower.right > habits.limit + FAR_LONGER * size;
  return weigh(WEIGHTS.wrap, {
    prior: true,
    dangles: DANGLING.test(foldedText([name])),
    lowerCase: /^\p{Ll}(?!\p{Ll}?\p{Lu})/u.test(lower.text) && !below.isKnown,
    long: upper.text.length > LONG_LINE,
    knownTogether,
    knownApart: isAnother && !knownTogether && !isAbbreviation,
    heading: /^\p{Lu}{4}[\p{Lu} ]{4}/u.test(lower.text) && /\p{Ll}{3}/u.test(upper.text),
    hadRoom: !overflows(upper, lower, habits),
    bracketed: below.isBracketed && !upper.text.endsWith(")"),
    amongMethods: below.isBracketed && habits.printsMethods && !isAbbreviation,
    remark: isMethod || isFarLonger || below.isPaperwork || below.isProse,
    afterRemark: above.isProse || above.isBracketed,
    otherPrint: Math.abs(heightOf(lower) - heightOf(upper)) > habits.tolerance * size,
  });
}

/** Takes the line that a name begins with, where a value has none on its own line. */
function borrow(line: Line, above: Field[], below: Field[]): Field | undefined {
  const isWithin = (reach: number, name?: Field): boolean =>
    !!name && Math.abs(middleOf(name) - line.middle) < reach * line.size;
  const hasMeasure = line.cells.some((cell) => ofKind("unit", "number")(cell.unit ?? cell));
  const isSure = hasMeasure || (signsOf(above.at(-1)?.text).isKnown && line.cells.length < 3);
  if (isWithin(isSure ? WIDEST_LEADING : HALF_LEADING, above.at(-1))) return above.pop();
  return isWithin(HALF_LEADING, below[0]) ? below.shift() : undefined;
}

/** The lines of a record's name, of those in `names`. */
function linesOfName(record: LineRecord, names: Names, habits: Habits): Field[] {
  const { line, lines, between, tightLeading } = record;
  const namesIn = (some: readonly Line[]): Field[] => some.flatMap((one) => names.get(one) ?? []);
  const [own, inRecord, at] = [names.get(line), namesIn(lines), between.indexOf(line)];
  const above = namesIn(between.slice(0, at)).filter(({ text }) => !signsOf(text).isBracketed);
  const below = namesIn(between.slice(at + 1));
  const { isKnown, isStandIn } = signsOf(own?.text);
  // Small print under a name is its method, even where the value stands level with it.
  const full = Math.min(line.size, ...above.slice(-1).map(heightOf)) * (1 - 2 * habits.tolerance);
  const isSmall = own && !isKnown && above.length > 0 && heightOf(own) < full;
  const seed = own && !isSmall && !isStandIn ? own : borrow(line, above, below);
  if (!seed) return [];
  // A value in the middle of its row has lines of the name both above and below it.
  const isRaised = inRecord.some((name) => middleOf(name) < line.middle - 0.3 * line.size);
  const isCentred = isRaised && below.some((name) => inRecord.includes(name));
  const placeOf = (name: Field, beside = seed): number => {
    const [isOwn, drop] = [inRecord.includes(name), middleOf(name) - middleOf(beside)];
    const tight = isOwn && Math.abs(drop) < tightLeading * line.size && (isCentred || drop > 0);
    const upwards = drop < 0 && (signsOf(beside.text).isKnown ? 3 : 1);
    const [aroundValue, inOtherRow] = [tight && isCentred, !isOwn && drop > 0];
    return weigh(WEIGHTS.wrap, { tight, aroundValue, inOtherRow, upwards });
  };
  const parts = [seed];
  for (const name of below) {
    if (wraps(parts, name, habits) + placeOf(name, parts.at(-1)) <= 0) break;
    parts.push(name);
  }
  for (const name of above.reverse()) {
    if (wraps([name], parts[0] ?? seed, habits) + placeOf(name, parts[0]) <= 0) break;
    parts.unshift(name);
  }
  return parts;
}

/** Gives each record its whole name, from the names in a table's lines, wherever it is wrapped. */
export function completeNames(records: readonly LineRecord[], names: Names, isOcr: boolean) {
  // A letterhead's lines are wider than the column of names.
  const measured = records.filter(({ line }) => isMeasured(line));
  const rows = measured.length > 2 ? measured : records;
  const isLevel = (line: Line): boolean =>
    rows.some((row) => leadingOf(line, row.line) < HALF_LEADING);
  const rights = [...names].flatMap(([line, name]) => (name && isLevel(line) ? name.right : []));
  const habits = { limit: Math.max(...rights), tolerance: isOcr ? 0.25 : 0.04 };
  const all = [...names.values()].flatMap((name) => name ?? []);
  const isMethod = (name: Field, at: number): boolean =>
    signsOf(name.text).isBracketed && !overflows(all[at - 1] ?? name, name, habits);
  const [printsMethods, spare] = [all.filter(isMethod).length > 1, new Map(names)];
  return records.map((record) => {
    const parts = linesOfName(record, spare, { ...habits, printsMethods });
    for (const [line, name] of spare) if (name && parts.includes(name)) spare.delete(line);
    return parts.length > 0 ? joinLines(parts) : undefined;
  });
}
