import type { DecimalMark } from "../read-number.ts";
import { type Bounds, comparatorBounds } from "./bounds.ts";
import { findSpans, type Span } from "./find-spans.ts";
import { AGE_GROUPS, AGE_UNITS, AGE_UNITS_A_YEAR, LABEL_WORDS, SEX_WORDS } from "./range-words.ts";
import type { RangeToken } from "./tokenise-range.ts";

export type Sex = "male" | "female";

/** One interval of a printed range, with whatever says when it applies. */
export interface RangePart {
  readonly bounds: Bounds;
  /** As printed. */
  readonly unit: string | undefined;
  readonly sex: Sex | undefined;
  /** In years. */
  readonly age: Bounds | undefined;
  readonly band: "reference" | "risk" | undefined;
  /** Labels that the row cannot settle, such as "fasting" or "1st trimester". */
  readonly conditions: readonly string[];
}

type Item = Span | RangeToken;

const ADULT_AGE = 18;

function isResultSpan(item: Item): item is Span {
  return item.type === "span" && item.ageUnits.length === 0;
}

/** Someone is "44 years" old until their 45th birthday. */
function ageOf({ bounds: { low, high }, ageUnits }: Span): Bounds {
  const perYear = (word = ""): number => AGE_UNITS_A_YEAR[AGE_UNITS.get(word) ?? "years"];
  return {
    low: low && {
      value: (low.value + (low.inclusive ? 0 : 1)) / perYear(ageUnits[0]),
      inclusive: true,
    },
    high: high && {
      value: (high.value + (high.inclusive ? 1 : 0)) / perYear(ageUnits.at(-1)),
      inclusive: false,
    },
  };
}

function describePart(span: Span, labels: readonly Item[], letterM: Sex): RangePart {
  const words = labels.flatMap((item) =>
    item.type === "span" || item.type === "colon" || item.type === "dash" ? [] : item.text,
  );
  const sexOf = (word: string): Sex | undefined => (word === "m" ? letterM : SEX_WORDS.get(word));
  const sexes = new Set(words.flatMap((word) => sexOf(word) ?? []));
  const kinds = words.map((word) => LABEL_WORDS.get(word));
  const ageSpan = labels.find((item) => item.type === "span");
  const [group] = words.flatMap((word) => AGE_GROUPS.get(word) ?? []);
  return {
    bounds: span.bounds,
    unit: span.unit,
    sex: sexes.size === 1 ? [...sexes][0] : undefined,
    age: ageSpan
      ? ageOf(ageSpan)
      : group && comparatorBounds(group === "adult" ? ">=" : "<", ADULT_AGE),
    band: kinds.includes("risk") ? "risk" : kinds.includes("reference") ? "reference" : undefined,
    conditions: words.filter(
      (word) => !(sexOf(word) ?? AGE_GROUPS.get(word) ?? LABEL_WORDS.get(word)),
    ),
  };
}

function isLabelled({ sex, age, band, conditions }: RangePart): boolean {
  return Boolean(sex ?? age ?? band) || conditions.length > 0;
}

/** A second unit system shares the labels before it, and a list of ages shares their sex. */
function inherit(part: RangePart, previous: RangePart | undefined): RangePart {
  if (!previous) return part;
  if (!isLabelled(part) && part.unit !== previous.unit)
    return { ...previous, bounds: part.bounds, unit: part.unit };
  return part.age && previous.age && !part.sex ? { ...part, sex: previous.sex } : part;
}

export function findRangeParts(
  tokens: readonly RangeToken[],
  decimalMark: DecimalMark,
): RangePart[] {
  const spans: Span[] = [];
  const gaps: Item[][] = [[]];
  for (const item of findSpans(tokens, decimalMark)) {
    if (isResultSpan(item)) {
      spans.push(item);
      gaps.push([]);
    } else gaps.at(-1)?.push(item);
  }
  const letterM = tokens.some(({ text }) => /^(h|v|hombres?|varon(es)?)$/.test(text))
    ? "female"
    : "male";
  const describe = (span: Span, ...around: number[]): RangePart => {
    const labels = around.flatMap((index) => gaps[index] ?? []);
    return describePart(span, labels, letterM);
  };
  const [first] = spans;
  // Labels stand before their intervals, or else after them: "<200 desirable, 200-239 borderline".
  const labelsLead = first !== undefined && isLabelled(describe(first, 0));
  const parts: RangePart[] = [];
  for (const [index, span] of spans.entries()) {
    const leading = index === spans.length - 1 ? [index, index + 1] : [index];
    parts.push(inherit(describe(span, ...(labelsLead ? leading : [index + 1])), parts.at(-1)));
  }
  return parts;
}
