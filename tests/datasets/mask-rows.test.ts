import { expect, test } from "vitest";
import { boxFromEdges } from "../../src/core/box.ts";
import { centreOf, cornersOf, edgesAround, rotate } from "../../src/documents/geometry.ts";
import { maskRows } from "../../src/evals/recognition/mask/mask-rows.ts";

const size = { width: 1000, height: 1000 };
const WHOLE_PAGE = { x: 0, y: 0, width: 1, height: 1 };
const SODIUM = { name: "Sodium", value: "141", unit: "mmol/L", range: "135-145", bbox: WHOLE_PAGE };
const PATIENT = "Aron Smith    1964    05.03.2024";

/** Monospaced lines, as OCR finds them on a page that is turned by `degrees`. */
function wordsOf(lines: string[], degrees: number) {
  return lines.flatMap((line, index) =>
    [...line.matchAll(/\S+/g)].map(({ 0: text, index: at }) => {
      const [left, top] = [100 + at * 10, 100 + index * 22];
      const upright = { left, top, right: left + text.length * 10, bottom: top + 16 };
      const corners = cornersOf(upright).map((corner) => rotate(corner, (degrees * Math.PI) / 180));
      return { text, upright, box: boxFromEdges(edgesAround(corners), size) };
    }),
  );
}

function mask(lines: string[], rows: any[], { degrees = 0, areas = [] as any[] } = {}) {
  const words = wordsOf(lines, degrees);
  const masked = maskRows(rows, {}, [{ words, size, areas, isOcr: true }]);
  const shown = words.filter(({ upright }) => {
    const turned = rotate(centreOf(upright), (degrees * Math.PI) / 180);
    const [x, y] = [turned.x / size.width, turned.y / size.height];
    return masked.outlines[0]!.some((corners) =>
      corners.every((from, index) => {
        const to = corners[(index + 1) % corners.length]!;
        return (to.x - from.x) * (y - from.y) >= (to.y - from.y) * (x - from.x);
      }),
    );
  });
  return {
    ...masked,
    rows: (masked.truth as any).parameters,
    shown: shown.map(({ text }) => text),
  };
}

test.each([0, 6, -4])(
  "a box around the whole page shows only its row, turned by %i°",
  (degrees) => {
    const lines = [PATIENT, "Sodium    Smith    141    mmol/L    135-145    Dr Jones", PATIENT];
    expect(mask(lines, [SODIUM], { degrees }).shown).toEqual([
      "Sodium",
      "141",
      "mmol/L",
      "135-145",
    ]);
  },
);

test("a row is refused when its box lies on a patient who resembles it", () => {
  const iron = { name: "Iron", value: "19.4", unit: "µmol/L", bbox: WHOLE_PAGE };
  expect(() => mask([PATIENT], [iron])).toThrow('The print of "Iron" was not found');
  expect(() => mask([PATIENT], [{ ...iron, bbox: undefined }])).toThrow('"Iron"');
});

test("a name that OCR garbled is kept, unless more than a name stands there", () => {
  expect(mask(["Haxpnn    141    mmol/L    135-145"], [SODIUM]).shown).toContain("Haxpnn");
  const beside = ["Aron Smith    Haxpnn    141    mmol/L    135-145"];
  expect(() => mask(beside, [SODIUM])).toThrow('"Sodium"');
});

test("a row that OCR cannot read passes inside an area to keep", () => {
  const bbox = { x: 0.1, y: 0.12, width: 0.4, height: 0.02 };
  const areas = [{ page: 1, x: 0, y: 0.119, width: 1, height: 0.03 }];
  expect(mask([PATIENT], [{ ...SODIUM, bbox }], { areas }).rows).toEqual([{ ...SODIUM, bbox }]);
});

test("equal values and flags under two dates are both shown", () => {
  const rows = [0.25, 0.35].map((width) => ({
    name: "Sodium",
    value: "141",
    flag: "H",
    bbox: { ...WHOLE_PAGE, width },
  }));
  expect(mask(["Sodium    141 H    141 H"], rows).shown.join(" ")).toBe("Sodium 141 H 141 H");
});

test("a range that repeats the value is shown as well", () => {
  const row = { name: "HBsAg", value: "negative", range: "negative", bbox: WHOLE_PAGE };
  const lines = ["HBsAg    negative", "         negative"];
  expect(mask(lines, [row]).shown).toEqual(["HBsAg", "negative", "negative"]);
});

test("a field leaves the truth with its print, and stays when its area is kept", () => {
  const lines = ["05.03.2024    mmol/L", "", "", "", "", "", "Sodium    141    135-145"];
  const row = { ...SODIUM, date: "2024-03-05", ucum: "mmol/L" };
  const [blanked] = mask(lines, [row]).rows;
  expect(blanked).toMatchObject({ value: "141", unscored: ["unit", "date"] });
  expect(JSON.stringify(blanked)).not.toMatch(/2024|mmol/);
  const areas = [{ page: 1, x: 0, y: 0.09, width: 1, height: 0.03 }];
  expect(mask(lines, [row], { areas }).rows).toEqual([row]);
});

test("a word about a person that is kept is pointed out", () => {
  const areas = [{ page: 1, ...WHOLE_PAGE }];
  expect(mask(["Patient: Aron", "Sodium    141"], [SODIUM], { areas }).suspect).toEqual([
    "Patient:",
  ]);
});
