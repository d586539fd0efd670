import type { Random } from "../../core/random.ts";
import { type Pixels, toSharp } from "../../documents/page-pixels.ts";
import { printDate } from "../content/notation.ts";
import type { Setting } from "../layout/design.ts";
import { type Mark, Sheet } from "../layout/sheet.ts";
import type { Original } from "./capture.ts";

/** Group 3 has one resolution across, and a standard and a fine one down. */
const DOTS_PER_INCH = { across: 204, down: [98, 196, 196] } as const;
/** The order in which the dots of a grey area turn black. */
const DITHER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
const SHARE_OF_LINES_LOST = 0.008;
const SHARE_OF_DOTS_FLIPPED = 0.0004;

/** The line that the sending machine adds. */
export function faxHeader(page: number, { report, design }: Setting): Mark[] {
  const sheet = new Sheet();
  const sent = `${printDate(report.reported, report.notation)} 16:05`;
  const text = `${sent}   FAX ${report.laboratory.phone.replace(/^\D+ /, "")}   P.00${page}`;
  sheet.text(text, design.margin, 3, { typeface: "mono", size: 8, colour: "#000000" });
  return sheet.marks;
}

/** Makes every dot black or white, loses some lines, and draws the streak of dirt on the glass. */
function transmit({ data, width, height }: Pixels, random: Random): void {
  const streak = random.integer(0, width - 1);
  for (let y = 0; y < height; y++) {
    const isLost = random.chance(SHARE_OF_LINES_LOST);
    for (let x = 0; x < width; x++) {
      const threshold = 120 + (DITHER[(y % 4) * 4 + (x % 4)] ?? 0) * 8;
      const isBlack = x === streak || (!isLost && (data[y * width + x] ?? 255) < threshold);
      data[y * width + x] = isBlack ? 0 : 255;
    }
  }
  for (let count = 0; count < data.length * SHARE_OF_DOTS_FLIPPED; count++) {
    const at = random.integer(0, data.length - 1);
    data[at] = 255 - (data[at] ?? 0);
  }
}

/** The page as it leaves the receiving machine. Nothing moves, so its boxes hold. */
export function throughFax(original: Original): Original {
  const { size: paper, random } = original;
  const dots = {
    width: Math.round((paper.width / 72) * DOTS_PER_INCH.across),
    height: Math.round((paper.height / 72) * random.pick(DOTS_PER_INCH.down)),
  };
  return {
    ...original,
    async pixels(size, channels) {
      const sent = await original.pixels(dots, 1);
      transmit(sent, random);
      const data = await toSharp(sent)
        .resize({ ...size, fit: "fill" })
        .toColourspace(channels === 1 ? "b-w" : "srgb")
        .raw()
        .toBuffer();
      return { ...size, channels, data };
    },
  };
}
