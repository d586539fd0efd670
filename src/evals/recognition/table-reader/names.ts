import { heightOf, middleOf, widthOf } from "../../../documents/geometry.ts";
import { type Field, foldedText, joinLines, shareWords } from "./field.ts";
import { type Line, leadingOf } from "./line.ts";
import { isKnownAnalyte, signsOf } from "./name-signs.ts";
import type { LineRecord } from "./records.ts";
import { DANGLING } from "./vocabulary.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** In font sizes. */
const [HALF_LEADING, INDENT, WIDEST_LEADING, FAR_LONGER] = [0.95, 1.5, 1.75, 20];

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
  return (
    upper.right + (widthOf(lower) * (firstWord.length + 1)) / lower.text.length + heightOf(lower) >
    limit
  );
}

/** The log-odds that a name's lines so far go on in the next, by their words and print alone. */
function wraps(lines: readonly Field[], lower: Field, habits: Habits): number {
  const [name, upper = lower] = [joinLines(lines), lines.at(-1)];
  const size = Math.max(heightOf(upper), heightOf(lower));
  const [left, right] = [(lower.left - upper.left) / size, (lower.right - upper.right) / size];
  const isAligned =
    (left > -0.5 && left < INDENT) || Math.min(Math.abs(left + right), Math.abs(right)) < 0.3;
  if (!isAligned || middleOf(lower) - middleOf(upper) > WIDEST_LEADING * size) return -Infinity;
  const [above, below] = [signsOf(name.text), signsOf(lower.text)];
  const isAbbreviation = below.isBracketed && isKnownAnalyte(lower.text.slice(1, -1));
  const knownTogether = isKnownAnalyte(joinLines([name, lower]).text);
  const isAnother = below.isKnown || (above.isKnown && /^\p{Lu}\p{Ll}+ /u.test(lower.text));
  const isMethod = below.isMethod && !/^\(calc\S*$/i.test(lower.text);
  return weigh(WEIGHTS.wrap, {
    prior: true,
    dangles: DANGLING.test(foldedText([name])),
    lowerCase: /^\p{Ll}(?!\p{Ll}?\p{Lu})/u.test(lower.text) && !below.isKnown,
    knownTogether,
    knownApart: isAnother && !knownTogether && !isAbbreviation,
    heading: /^\p{Lu}{4}[\p{Lu} ]{4}/u.test(lower.text) && /\p{Ll}{3}/u.test(upper.text),
    hadRoom: !overflows(upper, lower, habits),
    bracketed: below.isBracketed && !upper.text.endsWith(")"),
    amongMethods: below.isBracketed && habits.printsMethods && !isAbbreviation,
    remark:
      isMethod ||
      lower.right > habits.limit + FAR_LONGER * size ||
      below.isPaperwork ||
      below.isProse ||
      above.isProse ||
      above.isBracketed,
    otherPrint: Math.abs(heightOf(lower) - heightOf(upper)) > habits.tolerance * size,
  });
}

/** The lines of a record's name. `spare` are the names between the last record's and the next's. */
function linesOfName(
  record: LineRecord,
  own: Field | undefined,
  spare: readonly Field[],
  habits: Habits,
): Field[] {
  const { line, lines, tightLeading } = record;
  const offset = (name: Field): number => (middleOf(name) - line.middle) / line.size;
  const isInRecord = (name: Field): boolean =>
    lines.some(({ fields }) => fields.some((field) => shareWords(field, name)));
  const above = spare.filter((name) => offset(name) < 0 && !signsOf(name.text).isBracketed);
  const below = spare.filter((name) => offset(name) > 0);
  const { isKnown, isStandIn } = signsOf(own?.text ?? "");
  const last = above.at(-1);
  // Small print under a name is its method, even where the value stands level with it.
  const isSmall =
    own &&
    last &&
    !isKnown &&
    heightOf(own) < (1 - 2 * habits.tolerance) * Math.min(line.size, heightOf(last));
  const mayBorrow =
    last &&
    -offset(last) <
      (line.cells.some(({ kind, unit }) => unit ?? kind === "number")
        ? WIDEST_LEADING
        : HALF_LEADING);
  const seed =
    own && !isSmall && !isStandIn
      ? own
      : mayBorrow
        ? above.pop()
        : below[0] && offset(below[0]) < HALF_LEADING && below.shift();
  if (!seed) return [];
  // A value in the middle of its row has lines of the name both above and below it.
  const isCentred = below.some(isInRecord) && (above.some(isInRecord) || offset(seed) < -0.3);
  const place = (name: Field, beside: Field = seed): number => {
    const isTight = isInRecord(name) && Math.abs(offset(name) - offset(beside)) < tightLeading;
    const isOthers = !isInRecord(name) && offset(name) > 0;
    return weigh(WEIGHTS.wrap, {
      tight: isTight && (isCentred || offset(name) > 0),
      aroundValue: isTight && isCentred,
      inOtherRow: isOthers,
    });
  };
  const parts = [seed];
  for (const name of below) {
    if (wraps(parts, name, habits) + place(name, parts.at(-1)) <= 0) break;
    parts.push(name);
  }
  for (const name of above.reverse()) {
    const [first = seed] = parts;
    const upwards = WEIGHTS.wrap.upwards * (signsOf(first.text).isKnown ? 3 : 1);
    if (wraps([name], first, habits) + place(name, first) + upwards <= 0) break;
    parts.unshift(name);
  }
  return parts;
}

/** Gives each record its whole name, from the names in a table's lines, wherever it is wrapped. */
export function completeNames(
  records: readonly LineRecord[],
  names: ReadonlyMap<Line, Field | undefined>,
  isOcr: boolean,
): (Field | undefined)[] {
  const valued = records.map(({ line }) => line);
  const level = [...names].filter(([line]) =>
    valued.some((other) => leadingOf(line, other) < HALF_LEADING),
  );
  const limit = Math.max(...level.map(([, name]) => name?.right ?? -Infinity));
  const plain = { limit, tolerance: isOcr ? 0.25 : 0.04 };
  const all = [...names.values()].flatMap((name) => name ?? []);
  const methods = all.filter(
    (name, at) => signsOf(name.text).isBracketed && !overflows(all[at - 1] ?? name, name, plain),
  );
  const habits = { ...plain, printsMethods: methods.length > 1 };
  let spare = [...names].filter(([line]) => !valued.includes(line));
  return records.map((record, index) => {
    const [from, to] = [
      valued[index - 1]?.middle ?? -Infinity,
      valued[index + 1]?.middle ?? Infinity,
    ];
    const near = spare.flatMap(([{ middle }, name]) =>
      name && middle > from && middle < to ? name : [],
    );
    const parts = linesOfName(record, names.get(record.line), near, habits);
    spare = spare.filter(([, name]) => !name || !parts.includes(name));
    return parts.length > 0 ? joinLines(parts) : undefined;
  });
}
