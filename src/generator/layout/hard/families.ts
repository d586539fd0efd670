import type { Family } from "../design.ts";
import { cards } from "./cards.ts";
import { differential } from "./differential.ts";
import { flowsheet } from "./flowsheet.ts";
import { form } from "./form.ts";
import { gauges } from "./gauges.ts";
import { halftone } from "./halftone.ts";
import { letter } from "./letter.ts";
import { limits } from "./limits.ts";
import { log } from "./log.ts";
import { marked } from "./marked.ts";
import { narrow } from "./narrow.ts";
import { publicHospital } from "./public-hospital.ts";
import { running } from "./running.ts";
import { smallPrint } from "./small-print.ts";
import { sparse } from "./sparse.ts";
import { stacked } from "./stacked.ts";
import { testByTest } from "./test-by-test.ts";
import { twoUnits } from "./two-units.ts";
import { unitHeadings } from "./unit-headings.ts";

const nameLast: Family = (random) => ({
  columns: [
    random.pick([
      ["value", "unit", "range", "flag", "name"],
      ["range", "unit", "flag", "value", "name"],
      ["flag", "value", "unit", "range", "name"],
    ] as const),
  ],
  headerRow: random.pick(["page", "section", "none"]),
});

/** Made only when asked for by name. */
export const HARD_FAMILIES = {
  limits,
  differential,
  halftone,
  narrow,
  "small-print": smallPrint,
  "name-last": nameLast,
  flowsheet,
  "unit-headings": unitHeadings,
  marked,
  sparse,
  cards,
  running,
  stacked,
  "two-units": twoUnits,
  form,
  log,
  letter,
  gauges,
  "public-hospital": publicHospital,
  "test-by-test": testByTest,
} satisfies Record<string, Family>;
