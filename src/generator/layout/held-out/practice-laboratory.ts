import { analyteById } from "../../../lab/analytes/catalogue.ts";
import { isOutOfRange, type Section, testsOf } from "../../content/report.ts";
import { sectionTitle } from "../body.ts";
import { createColumns } from "../columns.ts";
import { type Body, bodyInk, type Family, GREY, type Setting } from "../design.ts";
import { isCrowded } from "../extra-lines.ts";
import { Sheet } from "../sheet.ts";
import { createTable } from "../table.ts";
import { wordingOf } from "./wording.ts";

/** Cells counted by volume. Peaks are in femtolitres. */
interface Histogram {
  readonly title: string;
  readonly ticks: readonly number[];
  readonly largest: number;
  readonly peaks: readonly (readonly [centre: number, spread: number, height: number])[];
}

const WHITE_CELLS: Histogram = {
  title: "WBC",
  ticks: [0, 100, 200, 300],
  largest: 400,
  peaks: [
    [65, 22, 0.85],
    [220, 70, 0.55],
  ],
};

const HISTOGRAMS: Readonly<Record<string, readonly Histogram[]>> = {
  "blood-count": [
    { title: "RBC", ticks: [0, 50, 100, 150, 200], largest: 250, peaks: [[90, 22, 0.9]] },
    {
      title: "PLT",
      ticks: [0, 10, 20, 30],
      largest: 40,
      peaks: [
        [7, 3.5, 0.6],
        [12, 7, 0.35],
      ],
    },
  ],
  differential: [WHITE_CELLS],
};

const TABLE_SHARE = 0.72;
const GUTTER = 12;
const CURVE_STEPS = 60;

function drawHistogram(histogram: Histogram, width: number, { design }: Setting): Sheet {
  const { title, ticks, largest, peaks } = histogram;
  const ink = bodyInk(design, 0.75);
  const sheet = new Sheet();
  const height = design.fontSize * 4.5;
  const points = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const volume = (largest * step) / CURVE_STEPS;
    const level = peaks.reduce(
      (sum, [centre, spread, peak]) => sum + peak * Math.exp(-(((volume - centre) / spread) ** 2)),
      0,
    );
    return `${((width * step) / CURVE_STEPS).toFixed(1)} ${(-height * level).toFixed(1)}`;
  });
  sheet.shape(`M ${points.join(" L ")}`, 0, height, { stroke: design.accent, weight: 0.8 });
  sheet.shape(`M 0 0 V ${height} H ${width}`, 0, 0, { stroke: GREY, weight: 0.5 });
  sheet.text(title, width, 0, { ...ink, bold: true }, "right");
  for (const tick of ticks) {
    sheet.line((width * tick) / largest, height, 0, 2, GREY);
    sheet.text(String(tick), (width * tick) / largest, height + 2, ink, "centre");
  }
  sheet.text("fL", width, height + 2, ink, "right");
  sheet.height = height + design.fontSize * 1.8;
  return sheet;
}

function drawSidebar({ title, tests }: Section, width: number, setting: Setting): Sheet {
  const { design, phrases, random, report } = setting;
  const { rack, messages } = wordingOf(setting);
  const ink = bodyInk(design, 0.85);
  const run = random("run", title);
  const sheet = new Sheet();
  const place = `${rack} ${run.integer(1001, 1099)}-${run.integer(1, 9)}`;
  sheet.paragraph(`${place}, ID ${report.orderNumber}`, 0, width, ink);
  if (isCrowded(setting)) return sheet;

  sheet.height += design.fontSize / 2;
  const results = tests.map((test) => test.results[0]);
  for (const panel of new Set(results.map(({ analyte }) => analyteById(analyte)?.panel ?? ""))) {
    for (const histogram of HISTOGRAMS[panel] ?? [])
      sheet.append(drawHistogram(histogram, width, setting));
  }
  const alarms = results.filter(isOutOfRange);
  if (alarms.length > 0) sheet.paragraph(`${messages}:`, 0, width, { ...ink, bold: true });
  for (const { name, interpretation } of alarms) {
    const isSided = interpretation === "high" || interpretation === "low";
    sheet.paragraph(
      isSided ? `${name}: ${phrases.flagWords[interpretation]}` : name,
      0,
      width,
      ink,
    );
  }
  return sheet;
}

const body: Body = (part, width, setting) => {
  const { design } = setting;
  const tableWidth = width * TABLE_SHARE;
  const tests = testsOf([part]);
  const columns = createColumns(tests, { ...setting, kinds: design.columns[0] ?? [] }).map(
    (column) => (column.kind === "flag" ? { ...column, heading: "" } : column),
  );
  const table = createTable(columns, tests, tableWidth, design);
  if (!table) return undefined;
  return part.sections.map((section) => {
    const sheet = sectionTitle(section.title, width, setting);
    const sidebar = drawSidebar(section, width - tableWidth - GUTTER, setting);
    const top = sheet.height + design.fontSize * 0.4;
    sheet.place(sidebar, tableWidth + GUTTER, top);
    if (!isCrowded(setting)) sheet.append(table.header());
    for (const [index, test] of section.tests.entries()) sheet.append(table.row(test, index));
    sheet.height = Math.max(sheet.height, top + sidebar.height);
    return { sheet };
  });
};

/**
 * A practice's own analysers: the flag stands before the name, and beside each panel are the
 * sample's place in the rack, histograms with numbered axes, and the instrument's messages.
 */
export const practiceLaboratory: Family = (random) => ({
  columns: [
    random.pick([
      ["flag", "name", "value", "unit", "range"],
      ["flag", "name", "value", "range", "unit"],
    ] as const),
  ],
  fontSize: random.pick([8, 8.5, 9]),
  margin: random.integer(28, 38),
  headerRow: random.pick(["section", "section", "none"]),
  headerFill: "none",
  rules: "none",
  sectionTitles: random.pick(["band", "underlined"]),
  valueAlignment: "right",
  valueLevel: "first",
  nameShare: 0.5,
  footnotes: "none",
  notation: { flags: random.pick(["letters", "arrows", "star"]) },
  body,
});
