import type { Random } from "../../core/random.ts";
import type { Analyte, UnitSystem } from "../../lab/analytes/analyte.ts";
import type { Laboratory } from "./laboratory.ts";
import { type Bounds, inBrackets, printNumber } from "./notation.ts";
import { roundTo } from "./reference-range.ts";
import type { Result } from "./report.ts";

/** What was found. A finding in words brings the range that it is read against. */
export type Reading = Pick<Result, "value" | "number" | "comparator" | "interpretation"> & {
  readonly range?: string;
};

/** A slipped decimal point, which a pipeline must copy and not correct. */
const SHARE_IMPOSSIBLE = 0.004;

/** These have no lower bound, yet nobody is near 0. Each is a share of the upper bound. */
const USUAL_LEAST: Readonly<Record<string, number>> = {
  cholesterol: 0.65,
  "ldl-cholesterol": 0.5,
  "non-hdl-cholesterol": 0.55,
  "cholesterol-hdl-ratio": 0.45,
};

function interpret(
  number: number,
  { low, high, lowInclusive, highInclusive }: Bounds,
): Result["interpretation"] {
  if (low === null && high === null) return null;
  if (low !== null && (lowInclusive ? number < low : number <= low)) return "low";
  if (high !== null && (highInclusive ? number > high : number >= high)) return "high";
  return "normal";
}

export function numericReading(
  rough: number,
  { decimals }: UnitSystem,
  bounds: Bounds,
  { notation }: Laboratory,
): Reading {
  const number = roundTo(rough, decimals);
  return {
    value: printNumber(number, decimals, notation),
    number,
    comparator: null,
    interpretation: interpret(number, bounds),
  };
}

function numberAt(
  level: number,
  { id }: Analyte,
  { low, high }: Bounds,
  system: UnitSystem,
): number {
  const bottom = low ?? (high ?? 0) * (USUAL_LEAST[id] ?? 0);
  const top = high ?? bottom * 1.9;
  // With no lower bound to fall below, a level out of range can only be high.
  const number = bottom + (low === null && level < 0 ? 1 - level : level) * (top - bottom);
  const floor =
    bottom < 0 ? number : Math.max(bottom * (1 + Math.min(0, level)), 10 ** -system.decimals);
  const ceiling = system.unit === "%" && top < 100 ? 99 : Infinity;
  const plausible = Math.min(Math.max(number, floor), ceiling);
  // Analysers count cells to three figures, whatever the unit.
  return system.unit === "/uL" ? Number(plausible.toPrecision(3)) : plausible;
}

export function drawQuantity(
  analyte: Analyte,
  system: UnitSystem,
  bounds: Bounds,
  level: number,
  random: Random,
  laboratory: Laboratory,
): Reading {
  const { low, high } = bounds;
  const read = (rough: number): Reading => numericReading(rough, system, bounds, laboratory);

  function beyondMeasuringRange(comparator: "<" | ">", limit: number): Reading {
    const reading = read(Math.max(limit, 10 ** -system.decimals));
    const space = laboratory.random("comparator space").pick(["", " "]);
    return { ...reading, comparator, value: `${comparator}${space}${reading.value}` };
  }

  if (system.unit === "/[HPF]") {
    const least = random.integer(0, Math.max(0, (high ?? 5) - 3));
    return {
      value: `${least} - ${least + 2}`,
      number: null,
      comparator: null,
      interpretation: "normal",
    };
  }
  const hasDetectionLimit = [
    "immunology",
    "cardiac",
    "tumour-markers",
    "thyroid",
    "urine",
  ].includes(analyte.panel);
  if (low === null && high !== null && hasDetectionLimit && random.chance(0.3)) {
    return beyondMeasuringRange("<", Number((high / 5).toPrecision(1)));
  }
  if (analyte.id === "egfr" && low !== null && level > 0.55) {
    return beyondMeasuringRange(">", low * 1.5);
  }
  const slip = random.chance(SHARE_IMPOSSIBLE) ? 10 : 1;
  return read(numberAt(level, analyte, bounds, system) * slip);
}

export function drawFinding(analyte: Analyte, random: Random, laboratory: Laboratory): Reading {
  const { negative, positive } = laboratory.phrases.findings;
  const inWords = { number: null, comparator: null };
  // A blood group is neither normal nor abnormal, and is the same on every date.
  if (analyte.scale === "nominal" || analyte.id === "rh-type") {
    const classes =
      analyte.scale === "nominal" ? ["A", "B", "AB", "O"] : [positive, positive, negative];
    return {
      ...inWords,
      value: laboratory.random("class", analyte.id).pick(classes),
      interpretation: null,
    };
  }
  const isTitre = analyte.scale === "titre";
  const normal = isTitre ? "<1:80" : negative;
  const range = inBrackets(normal, laboratory.notation);
  if (random.chance(0.8)) return { ...inWords, value: normal, range, interpretation: "normal" };
  const grades = analyte.panel === "serology" ? [positive] : [positive, "+", "++", "+++"];
  const value = random.pick(isTitre ? ["1:160", "1:320", "1:640"] : grades);
  return { ...inWords, value, range, interpretation: "abnormal" };
}
