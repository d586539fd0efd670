import type { Analyte, UnitSystem } from "../../lab/analytes/analyte.ts";
import type { Laboratory } from "./laboratory.ts";
import { type Bounds, printRange } from "./notation.ts";
import type { Sex, Tier } from "./report.ts";

export interface ReferenceRange {
  readonly bounds: Bounds;
  readonly text: string | null;
  readonly tiers: readonly Tier[];
}

type LabelledBounds = Pick<Tier, "label" | "applies"> & Pick<Bounds, "low" | "high">;

const HIGHER_IN_MEN = [
  "hemoglobin",
  "erythrocytes",
  "hematocrit",
  "creatinine",
  "uric-acid",
  "ferritin",
  "iron",
  "alt",
  "ggt",
  "creatine-kinase",
];
const HIGHER_IN_CHILDREN = [
  "leukocytes",
  "lymphocytes",
  "alkaline-phosphatase",
  "phosphate",
  "ldh",
  "tsh",
];

export function roundTo(number: number, decimals: number): number {
  // Adding zero turns -0 into 0.
  return Number(number.toFixed(decimals)) + 0;
}

/** Ranges by sex, age or risk, spread around the catalogue's. They are lifelike, not clinical. */
function drawTiers(
  analyte: Analyte,
  { low, high }: UnitSystem,
  sex: Sex,
  { phrases }: Laboratory,
): LabelledBounds[] {
  if (high === null) return [];
  const { groups, bands } = phrases;
  if (HIGHER_IN_MEN.includes(analyte.id)) {
    const shift = (high - (low ?? 0)) * 0.25;
    return [
      {
        label: groups.male,
        low: low === null ? null : low + Math.min(shift, low / 2),
        high,
        applies: sex === "male",
      },
      { label: groups.female, low, high: high - shift, applies: sex === "female" },
    ];
  }
  if (HIGHER_IN_CHILDREN.includes(analyte.id) && low !== null) {
    return [
      { label: groups.children, low: low * 1.25, high: high * 1.4, applies: false },
      { label: groups.adults, low, high, applies: true },
    ];
  }
  if (analyte.panel !== "lipids" || low !== null) return [];
  return [
    { label: bands[0], low: null, high, applies: true },
    { label: bands[1], low: high, high: high * 1.2, applies: false },
    { label: bands[2], low: high * 1.2, high: null, applies: false },
  ];
}

/** Each laboratory moves some bounds a little, so that no pipeline can answer from memory. */
function localise(analyte: Analyte, system: UnitSystem, { random }: Laboratory): UnitSystem {
  const { low, high } = system;
  const choice = random("bounds", analyte.id);
  if (low === null || high === null || high > 2000 || choice.chance(0.4)) return system;
  const reach = Math.min(high - low, Math.abs(low)) * 0.08;
  return {
    ...system,
    low: low + choice.between(-reach, reach),
    high: high + choice.between(-reach, reach),
  };
}

export function drawReferenceRange(
  analyte: Analyte,
  system: UnitSystem,
  sex: Sex,
  laboratory: Laboratory,
): ReferenceRange {
  const local = localise(analyte, system, laboratory);
  const includesOpenEnd = laboratory.random("inclusive", analyte.id).chance(0.25);
  const trimsZeros = laboratory.random("trims zeros").chance(0.4);

  function settle(rough: Pick<Bounds, "low" | "high">): Omit<ReferenceRange, "tiers"> {
    const [low = null, high = null] = [rough.low, rough.high].map((bound) =>
      bound === null ? null : roundTo(bound, system.decimals),
    );
    const inclusive = includesOpenEnd || (low !== null && high !== null);
    const bounds = {
      low,
      high,
      lowInclusive: low === null ? null : inclusive,
      highInclusive: high === null ? null : inclusive,
    };
    const whole = trimsZeros && Number.isInteger(low ?? 0) && Number.isInteger(high ?? 0);
    return { bounds, text: printRange(bounds, whole ? 0 : system.decimals, laboratory.notation) };
  }

  const tiers = drawTiers(analyte, local, sex, laboratory);
  return {
    ...settle(tiers.find(({ applies }) => applies) ?? local),
    tiers: tiers.map((tier) => ({
      label: tier.label,
      applies: tier.applies,
      range: settle(tier).text ?? "",
    })),
  };
}
