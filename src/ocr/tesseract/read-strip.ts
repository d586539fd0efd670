import { type Pixels, toSharp } from "../../documents/page-pixels.ts";
import { toGrey } from "../grey-image.ts";
import { FONT_SIZE_PER_STRIP } from "../paddle/read-with-paddle.ts";
import { withoutFullWidth } from "../scripts.ts";
import { cropStrip, type Strip, type StripWord } from "../strip.ts";
import { runTesseract, type TesseractSetup } from "./run-tesseract.ts";

const CROP_HEIGHT = 44;
const MARGIN = 10;

/** Reads a phrase's strip, which is as high as its font, as one line. */
export async function readStrip(
  page: Pixels,
  strip: Strip,
  setup: TesseractSetup,
): Promise<StripWord[]> {
  const crop = cropStrip(
    page,
    { ...strip, height: strip.height / FONT_SIZE_PER_STRIP },
    CROP_HEIGHT,
  );
  const framed = await toGrey(
    toSharp(crop).extend({
      top: MARGIN,
      bottom: MARGIN,
      left: MARGIN,
      right: MARGIN,
      background: "white",
    }),
  );
  const scale = strip.width / crop.width;
  return (await runTesseract(framed, "line", setup))
    .flatMap((line) => line.words)
    .map(({ text, bbox, confidence }) => ({
      text: withoutFullWidth(text),
      from: (bbox.x0 - MARGIN) * scale,
      to: (bbox.x1 - MARGIN) * scale,
      confidence: confidence / 100,
    }));
}
