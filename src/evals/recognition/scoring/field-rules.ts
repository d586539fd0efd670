import { editsToAll } from "../../../lab/edits-to-all.ts";
import { rangeKeys, unitKeys, valueKey } from "../../../lab/meaning-keys.ts";
import { memoise } from "../../../lab/memoise.ts";
import type { NumberOptions } from "../../../lab/read-number.ts";
import { readRangeParts } from "../../../lab/read-range.ts";
import type { ResultRow, RowField } from "../../../lab/result-row.ts";
import {
  sameRange,
  sameTest,
  sameTestAsAll,
  sameUnit,
  sameValue,
} from "../../../lab/same-meaning.ts";
import type { RecognitionSwitches } from "./switches.ts";

/** The document's decimal mark, if one of these texts needs it. Few ever do. */
export type NumberContext = (...texts: (string | null | undefined)[]) => NumberOptions;

const PLAIN_DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?$/;
const TIDY_TEXT = /^[!-~]*$/;
export const FULL_SIMILARITY = 1000;

/** Compared as digits, since two long numbers can round to one double. */
function canonicalDecimal(text: string): string | undefined {
  const [, sign, whole = "", fraction = ""] = PLAIN_DECIMAL.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  let end = fraction.length;
  while (fraction[end - 1] === "0") end--;
  const digits = `${whole.replace(/^0+/, "")}.${fraction.slice(0, end)}`;
  return sign === "-" && digits !== "." ? `-${digits}` : digits;
}

/** For a range that was imported as two numbers, of which neither print nor inclusiveness is known. */
export function sameBounds(truth: string, predicted: string, numbers: NumberOptions): boolean {
  const boundsOf = (text: string, options: NumberOptions): string | undefined => {
    const [part, ...others] = readRangeParts(text, options) ?? [];
    if (!part || others.length > 0) return undefined;
    return `${part.bounds.low?.value}:${part.bounds.high?.value}`;
  };
  const expected = boundsOf(truth, {}) ?? boundsOf(truth, { decimalMark: "." });
  return (
    expected !== undefined && expected === (boundsOf(predicted, {}) ?? boundsOf(predicted, numbers))
  );
}

/** A name after the user's mapping, and the form in which equal names are identical. */
export interface Name {
  readonly mapped: string;
  readonly key: string;
}

/** When names pair and fields agree, under one setting of the switches. */
export class FieldRules {
  readonly switches: RecognitionSwitches;
  readonly #synonyms: ReadonlyMap<string, string>;

  constructor(switches: RecognitionSwitches, nameMapping: Readonly<Record<string, string>> = {}) {
    this.switches = switches;
    this.#synonyms = new Map(
      Object.entries(nameMapping).map(([from, to]) => [this.#foldName(from), this.#text(to)]),
    );
  }

  readonly nameOf = memoise((printed): Name => {
    const mapped = this.#synonyms.get(this.#foldName(printed)) ?? this.#text(printed);
    return { mapped, key: this.#foldName(mapped) };
  });

  /** How `clinical` would see two printed names. The same misreadings recur all through a run. */
  readonly relationOf = memoise((first) =>
    memoise((second) => sameTest(this.nameOf(first).mapped, this.nameOf(second).mapped)),
  );

  /**
   * From 0 to 1000 for an unequal name and each of these, by their place, or undefined if they may
   * not pair. Ask about one name at a time.
   */
  similarityTo(names: readonly Name[]): (name: Name) => (place: number) => number | undefined {
    const { nameMeaning, nameThreshold } = this.switches;
    const editsFrom = editsToAll(names.map(({ key }) => key));
    const mapped = names.map((name) => name.mapped);
    const relationsOf = nameMeaning ? sameTestAsAll(mapped, nameThreshold) : undefined;
    const lengths = names.map(({ key }) => key.length);
    return (name) => {
      const [editsAt, relationAt] = [editsFrom(name.key), relationsOf?.(name.mapped)];
      const { length } = name.key;
      return (place) => {
        const relation = relationAt?.(place);
        if (relation === "same") return FULL_SIMILARITY;
        if (relation === "different") return undefined;
        const otherLength = lengths[place] ?? 0;
        const longer = Math.max(length, otherLength);
        // The margin keeps a similarity of exactly 0.8 from falling short by rounding.
        const mostEdits = relation ? longer : longer * (1 - nameThreshold) + 1e-9;
        if (Math.abs(length - otherLength) > mostEdits) return undefined;
        const edits = editsAt(place);
        if (edits > mostEdits) return undefined;
        return Math.floor((FULL_SIMILARITY * (longer - edits)) / longer);
      };
    };
  }

  agrees(field: RowField, truth: ResultRow, predicted: ResultRow, numbers: NumberContext): boolean {
    if (truth[field] === predicted[field] || truth.unscored?.includes(field)) return true;
    if (field === "page") return !truth.page || truth.page === (predicted.page ?? 1);
    const expected = this.#text(truth[field]);
    const actual = this.#text(predicted[field]);
    if (expected === actual) return true;
    if (expected === "" || actual === "") return false;
    switch (field) {
      case "value":
        if (!this.switches.valueMeaning) return this.#value(expected) === this.#value(actual);
        return sameValue(expected, actual, { ...numbers(expected, actual), range: truth.range });
      case "unit":
        if (this.#unit(expected) === this.#unit(actual)) return true;
        return this.switches.unitMeaning && sameUnit(expected, actual);
      case "range":
        if (this.#range(expected) === this.#range(actual)) return true;
        if (truth.rangeFromBounds) return sameBounds(expected, actual, numbers(expected, actual));
        return this.switches.rangeMeaning && sameRange(expected, actual, numbers(expected, actual));
      default:
        return false;
    }
  }

  /** Texts that agree always share a key, though texts that share one need not agree. */
  keysOf(field: "value" | "unit" | "range", printed: string | null | undefined): string[] {
    const text = this.#text(printed);
    if (field === "value") return [this.switches.valueMeaning ? valueKey(text) : this.#value(text)];
    if (field === "unit") return [this.#unit(text), ...unitKeys(text)];
    return [this.#range(text), ...rangeKeys(text)];
  }

  #text(printed: string | null | undefined): string {
    if (!printed || TIDY_TEXT.test(printed)) return printed ?? "";
    const trimmed = printed.trim();
    return this.switches.tidyText ? trimmed.normalize("NFC").replace(/\s+/g, " ") : trimmed;
  }

  #foldName(name: string): string {
    return this.switches.nameIgnoreCase ? this.#text(name).toLowerCase() : this.#text(name);
  }

  readonly #value = memoise((printed): string => {
    const { switches } = this;
    let text = printed;
    if (switches.valueMinusSign) text = text.replaceAll("−", "-");
    if (switches.valueDecimalComma) text = text.replaceAll(",", ".");
    if (switches.valueIgnoreSpaces) text = text.replace(/\s/g, "");
    if (switches.valueIgnoreCase) text = text.toLowerCase();
    const decimal = switches.valueAsNumber ? canonicalDecimal(text) : undefined;
    return decimal === undefined ? `text ${text}` : `number ${decimal}`;
  });

  #unit(printed: string): string {
    const text = this.switches.unitMicroSign ? printed.replace(/[µμ]/g, "u") : printed;
    return this.switches.unitIgnoreSpaces ? text.replace(/\s/g, "") : text;
  }

  #range(printed: string): string {
    const text = this.switches.rangeDashes ? printed.replace(/[‐‑‒–—−]/g, "-") : printed;
    return this.switches.rangeIgnoreSpaces ? text.replace(/\s/g, "") : text;
  }
}
