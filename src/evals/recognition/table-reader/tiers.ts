import { gapAcross } from "../../../documents/geometry.ts";
import { foldText } from "../../../lab/fold-text.ts";
import type { Cell } from "./cells.ts";
import { isText } from "./field.ts";
import type { Line } from "./line.ts";
import { FEMALE, MALE, OTHER_TIER, USUAL_TIER } from "./vocabulary.ts";

export type Sex = "male" | "female";

/** In font sizes. */
const LABEL_REACH = 4;
const ADULT_AGE = 18;

export function sexIn(folded: string): Sex | undefined {
  const word = folded.split(/\P{L}+/u).find((one) => MALE.test(one) || FEMALE.test(one));
  return word === undefined ? word : MALE.test(word) ? "male" : "female";
}

/** Of the ranges of one result, that for a healthy adult of this sex, and of equals the first. */
export function chooseTier<Tier extends Cell & { line: Line }>(tiers: readonly Tier[], sex?: Sex) {
  const scores = tiers.map(({ line, ...tier }) => {
    // What says whom a range is for stands before it, or else after it.
    const words = line.cells.find(
      (cell) => isText(cell) && gapAcross(cell, tier) < LABEL_REACH * line.size,
    );
    const label = foldText((tier.label ?? words?.head)?.text ?? "");
    const named = sexIn(label);
    const isForChildren = !/[>≥]/.test(label) && Number(label.match(/\d+/g)?.at(-1)) <= ADULT_AGE;
    const bySex = named && sex ? (named === sex ? 2 : -2) : 0;
    return bySex + (OTHER_TIER.test(label) || isForChildren ? -3 : Number(USUAL_TIER.test(label)));
  });
  return tiers[scores.indexOf(Math.max(...scores))];
}
