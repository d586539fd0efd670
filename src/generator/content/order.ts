import type { Random } from "../../core/random.ts";
import { type Analyte, PANELS, type Panel } from "../../lab/analytes/analyte.ts";
import { ANALYTES } from "../../lab/analytes/catalogue.ts";
import type { Sex } from "./report.ts";

const ROUTINE_PANELS: readonly Panel[] = [
  "blood-count",
  "differential",
  "electrolytes",
  "kidney",
  "liver",
  "lipids",
  "diabetes",
  "thyroid",
  "urine",
];

const ONLY_FOR: Readonly<Record<string, Sex>> = {
  psa: "male",
  "psa-free": "male",
  testosterone: "male",
  "testosterone-free": "male",
  estradiol: "female",
  progesterone: "female",
  amh: "female",
  "ca-125": "female",
  "ca-15-3": "female",
};

/** A panel in the catalogue begins with its commonest tests. */
function chanceOfOrder({ id, panel, scale }: Analyte, position: number): number {
  if (panel === "drugs" || id === "creatine") return 0.2;
  const common = panel === "blood-count" || panel === "differential" ? 10 : 5;
  if (position < common) return 0.88;
  return scale === "quantitative" && panel !== "urine" ? 0.3 : 0.45;
}

/** Over a hundred tests for one blood draw, panel by panel, routine panels mostly first. */
export function drawOrder(random: Random, sex: Sex, firstPanel?: Panel): Analyte[] {
  const ranked = PANELS.map((panel) => {
    if (panel === firstPanel) return { panel, rank: -1 };
    const rarity = ROUTINE_PANELS.includes(panel) ? 1 : 4;
    return { panel, rank: random.next() * (panel === "blood-count" ? 0.5 : rarity) };
  });
  const panels = ranked.sort((first, second) => first.rank - second.rank).map(({ panel }) => panel);
  return panels.flatMap((panel) =>
    ANALYTES.filter((analyte) => analyte.panel === panel)
      .filter(({ id }) => (ONLY_FOR[id] ?? sex) === sex)
      .filter((analyte, position) => random.chance(chanceOfOrder(analyte, position))),
  );
}
