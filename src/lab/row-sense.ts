import type { Analyte } from "./analytes/analyte.ts";
import { foldText, indexPhrases } from "./fold-text.ts";
import { allowsUnit, identifyAnalyte } from "./identify-analyte.ts";
import { interpret } from "./interpret.ts";
import type { DecimalMark } from "./read-number.ts";
import { readRange } from "./read-range.ts";
import { unitReadings } from "./read-unit.ts";
import type { ResultRow } from "./result-row.ts";
import { settleValue } from "./settle-value.ts";

const FLAG_MEANINGS = indexPhrases({
  high: "h|hh|hi|high|hoch|erhöht|magas|élevé|haut|alto|alta|выше|↑|↑↑|▲|+|++",
  low: "l|ll|lo|low|niedrig|erniedrigt|alacsony|bas|bajo|baja|ниже|↓|↓↓|▼",
  normal: "n|normal|норма",
});

/** Reports give D-dimer in plain mg/L, where the catalogue has `mg{FEU}/L`. */
function withoutAnnotations(ucum: string): string {
  return ucum.replace(/(?<=[a-zA-Z])\{[^}]*\}/g, "");
}

function withPlainSystems(analyte: Analyte): Analyte {
  const systems = analyte.systems.map((one) => ({ ...one, unit: withoutAnnotations(one.unit) }));
  return { ...analyte, systems };
}

/** Why the unit cannot be this test's. Nothing is said of a test or unit that is not known. */
export function unitFault({ name, unit, specimen }: ResultRow): string | undefined {
  // "Leukocytes" are counted per field of view in urine, and few pipelines give the specimen.
  const meant = [specimen, specimen ?? "urine"].flatMap((of) => {
    const found = identifyAnalyte({ name, specimen: of });
    return found.analyte ?? found.candidates;
  });
  const units = unitReadings(unit ?? "").map(withoutAnnotations);
  return meant.length > 0 && !meant.some((analyte) => allowsUnit(withPlainSystems(analyte), units))
    ? `the unit "${unit}" does not suit ${name}`
    : undefined;
}

/** Why the flag contradicts the value and range. A missing flag does not: many reports print none. */
export function flagFault(row: ResultRow, decimalMark?: DecimalMark): string | undefined {
  const { value, range, flag, unit } = row;
  const claimed = FLAG_MEANINGS.get(foldText(flag ?? "").replace(/[*!()[\] ]/g, ""));
  if (!claimed || !value || !range) return undefined;
  const actual = interpret(
    settleValue(value, { decimalMark, range }),
    readRange(range, { decimalMark, unit }),
  );
  if (actual === "unknown" || actual === claimed) return undefined;
  const side = { low: "below", normal: "within", high: "above" }[actual];
  return `the flag is "${flag}", but ${value} is ${side} ${range}`;
}
