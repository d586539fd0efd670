import { foldText } from "../../../lab/fold-text.ts";
import type { Cell } from "./cells.ts";
import { gapAcross } from "./field.ts";
import type { Line } from "./line.ts";
import { FEMALE, MALE, OTHER_TIER, SEX_LABEL, USUAL_TIER } from "./vocabulary.ts";

export type Sex = "male" | "female";

/** In font sizes. */
const LABEL_REACH = 4;
const ADULT_AGE = 18;

function sexIn(text: string): Sex | undefined {
  const word = foldText(text)
    .split(/\P{L}+/u)
    .find((one) => MALE.test(one) || FEMALE.test(one));
  return word === undefined ? word : MALE.test(word) ? "male" : "female";
}

/** The patient's sex, where the report labels it. */
export function findSex(lines: readonly Line[]): Sex | undefined {
  for (const { fields } of lines) {
    const label = fields.findIndex(({ text }) => SEX_LABEL.test(foldText(text)));
    const following = label < 0 ? [] : fields.slice(label, label + 7);
    const sex = sexIn(following.map(({ text }) => text).join(" "));
    if (sex) return sex;
  }
  return undefined;
}

export interface Tier {
  readonly range: Cell;
  readonly line: Line;
}

/** The words that say whom or what a range is for: before it, or else after it. */
export function labelOf({ range, line }: Tier): string {
  const at = line.cells.indexOf(range);
  const beside = [line.cells[at - 1], line.cells[at + 1]].find(
    (cell) => cell?.kind === "text" && gapAcross(cell, range) < LABEL_REACH * line.size,
  );
  return foldText((range.label ?? beside?.head)?.text ?? "");
}

/** The range that applies to a healthy adult of this sex, and of equals the first. */
export function chooseTier(tiers: readonly Tier[], sex: Sex | undefined): Cell | undefined {
  const scores = tiers.map(labelOf).map((label) => {
    const named = sexIn(label);
    const isForChildren = !/[>≥]/.test(label) && Number(label.match(/\d+/g)?.at(-1)) <= ADULT_AGE;
    const bySex = named && sex ? (named === sex ? 2 : -2) : 0;
    return bySex + (OTHER_TIER.test(label) || isForChildren ? -3 : Number(USUAL_TIER.test(label)));
  });
  return tiers[scores.indexOf(Math.max(...scores))]?.range;
}
