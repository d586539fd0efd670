import { editsToAll } from "./edits-to-all.ts";
import { analytesNamed, LONGEST_NAME } from "./find-analyte.ts";
import { foldText } from "./fold-text.ts";
import { intern, memoise } from "./memoise.ts";
import {
  isMisreading,
  type KnownEdits,
  nearestAnalytes,
  type Spelling,
  spellingOf,
} from "./names/misread-names.ts";
import { joinedKey, orderlessKey, wordsOf } from "./names/name-words.ts";
import type { NumberOptions } from "./read-number.ts";
import { readRange, readRangeParts } from "./read-range.ts";
import { samePrintedUnit } from "./same-unit.ts";
import { isAmbiguous, settleValue, type ValueContext } from "./settle-value.ts";
import { withPlainDashes } from "./vocabulary.ts";

export { samePrintedUnit as sameUnit };

type TestRelation = "same" | "similar" | "different";

interface Identity {
  readonly name: string;
  readonly orderless: string;
  readonly joined: string;
  readonly analytes: string;
  readonly spelling: Spelling;
}

const identify = memoise((name: string): Identity => {
  // A name that is too long has no words, and so equals only itself.
  const readable = name.length > LONGEST_NAME ? "" : name;
  const words = wordsOf(readable);
  // "Monocytes" may be either of two analytes, so it is not the same as "Monocytes %".
  const analytes = analytesNamed(name)
    .map(({ id }) => id)
    .join();
  return {
    name,
    orderless: intern(orderlessKey(words)),
    joined: intern(joinedKey(words)),
    analytes,
    spelling: spellingOf(readable),
  };
});

/** "Kalxium" is as near to Kalzium as to Kalium, and so is a misreading of neither. */
function pointsElsewhere(name: string, analytes: string): boolean {
  return nearestAnalytes(name).some(({ id }) => !analytes.split(",").includes(id));
}

function relate(
  first: Identity,
  second: Identity,
  threshold: number,
  edits?: KnownEdits,
): TestRelation {
  if (first.analytes && second.analytes)
    return first.analytes === second.analytes ? "same" : "different";
  if (first.joined === "" || second.joined === "")
    return first.name === second.name ? "same" : "different";
  if (first.orderless === second.orderless || first.joined === second.joined) return "same";
  if (!isMisreading(first.spelling, second.spelling, threshold, edits)) return "different";
  if (first.analytes && pointsElsewhere(second.name, first.analytes)) return "different";
  if (second.analytes && pointsElsewhere(first.name, second.analytes)) return "different";
  return "similar";
}

/**
 * "same" for synonyms, translations and respellings; "similar" when one may be a misreading of the
 * other, and nothing that tells tests apart differs.
 */
export function sameTest(firstName: string, secondName: string, threshold = 0.8): TestRelation {
  if (firstName === secondName) return "same";
  return relate(identify(firstName), identify(secondName), threshold);
}

/** `sameTest` of a name with each of thousands, by their place. Ask about one name at a time. */
export function sameTestAsAll(
  names: readonly string[],
  threshold: number,
): (name: string) => (place: number) => TestRelation {
  const others = names.map(identify);
  const toPrinted = editsToAll(others.map(({ spelling }) => spelling.text));
  const toSorted = editsToAll(others.map(({ spelling }) => spelling.sorted.text));
  return (name) => {
    const own = identify(name);
    const { text, sorted } = own.spelling;
    const edits = { place: 0, printed: toPrinted(text), sorted: toSorted(sorted.text) };
    return (place) => {
      edits.place = place;
      return relate(own, others[place] ?? own, threshold, edits);
    };
  };
}

export function compact(text: string): string {
  return withPlainDashes(foldText(text)).replace(/(?<!\d) | (?!\d)/g, "");
}

/** `<5` is not `5`, and `5,100` is `5100` only where the context says so. */
export function sameValue(first: string, second: string, context: ValueContext = {}): boolean {
  if (first === second) return true;
  const [one, other] = [settleValue(first, context), settleValue(second, context)];
  if (one.kind === "text" && other.kind === "text")
    return compact(one.text) === compact(other.text);
  // Unsettled, "5,100" and "5.100" have the same two readings and may still be different numbers.
  if (isAmbiguous(one) && first.includes(",") !== second.includes(",")) return false;
  if (one.kind !== "number" || other.kind !== "number")
    return JSON.stringify(one) === JSON.stringify(other);
  const [readings, others] = [one.readings, other.readings];
  return (
    one.comparator === other.comparator && readings[0] === others[0] && readings[1] === others[1]
  );
}

interface RangeMeaning {
  readonly bare: string;
  /** Empty for a range that cannot be read. Units are apart, since one side may leave its out. */
  readonly parts: readonly { readonly meaning: string; readonly unit: string | undefined }[];
}

function readRangeMeaning(text: string, options: NumberOptions): RangeMeaning {
  const bare = withPlainDashes(text).replace(/[\s()[\]]/g, "");
  const range = readRange(text, options);
  if (range.kind === "qualitative" || range.kind === "titre") {
    return { bare, parts: [{ meaning: JSON.stringify(range), unit: undefined }] };
  }
  const parts = (readRangeParts(text, options) ?? []).map(({ unit, ...part }) => ({
    meaning: JSON.stringify(part),
    unit,
  }));
  return { bare, parts: parts.sort((first, second) => (first.meaning < second.meaning ? -1 : 1)) };
}

export const RANGE_MEANINGS = {
  ".": memoise((text) => readRangeMeaning(text, { decimalMark: "." })),
  ",": memoise((text) => readRangeMeaning(text, { decimalMark: "," })),
  unknown: memoise((text) => readRangeMeaning(text, {})),
};

/** Every interval must agree in its bounds, in whether they are included, and in whom it is for. */
export function sameRange(
  first: string,
  second: string,
  { decimalMark }: NumberOptions = {},
): boolean {
  if (first === second) return true;
  const meaningOf = RANGE_MEANINGS[decimalMark ?? "unknown"];
  const [one, other] = [meaningOf(first), meaningOf(second)];
  if (one.bare === other.bare) return true;
  if (one.parts.length === 0 || one.parts.length !== other.parts.length) return false;
  return one.parts.every(({ meaning, unit }, index) => {
    const match = other.parts[index];
    return (
      meaning === match?.meaning && (!unit || !match.unit || samePrintedUnit(unit, match.unit))
    );
  });
}
