import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { create, type Font as Face } from "fontkit";
import { memoise } from "../../lab/memoise.ts";
import { sum } from "../../stats/summary.ts";

const ARIMO = "@expo-google-fonts/arimo";
const DEJAVU = "dejavu-fonts-ttf/ttf/DejaVu";

/** Regular and bold. Each covers all six languages, arrows and superscripts. */
const FONT_FILES = {
  grotesque: [`${ARIMO}/400Regular/Arimo_400Regular.ttf`, `${ARIMO}/700Bold/Arimo_700Bold.ttf`],
  humanist: [`${DEJAVU}Sans.ttf`, `${DEJAVU}Sans-Bold.ttf`],
  condensed: [`${DEJAVU}SansCondensed.ttf`, `${DEJAVU}SansCondensed-Bold.ttf`],
  serif: [`${DEJAVU}SerifCondensed.ttf`, `${DEJAVU}SerifCondensed-Bold.ttf`],
  mono: [`${DEJAVU}SansMono.ttf`, `${DEJAVU}SansMono-Bold.ttf`],
} as const;

export type Typeface = keyof typeof FONT_FILES;

export interface Font {
  readonly typeface: Typeface;
  readonly size: number;
  readonly bold?: boolean;
}

export function fontFile({ typeface, bold }: Font): string {
  return FONT_FILES[typeface][bold ? 1 : 0];
}

/** Parsing a font takes longer than writing a report, so all documents share the parsed ones. */
const loadFace = memoise((file: string): Face => {
  const face = create(readFileSync(createRequire(import.meta.url).resolve(file))) as Face;
  // A glyph keeps the text that it was first asked for with. Asking for all of them now stops one
  // document's text layer from depending on the documents before it.
  for (const codePoint of face.characterSet) face.glyphForCodePoint(codePoint);
  const layout = face.layout.bind(face);
  // So a ligature would come out of the text layer as "ﬁ", and kerning would spoil `widthOf`.
  face.layout = (text) => layout(text, { liga: false, kern: false });
  return face;
});

export function openFace(font: Font): Face {
  return loadFace(fontFile(font));
}

/** Layout measures every cell many times, and looking a glyph up is slow. */
const advancesIn = memoise((file) =>
  memoise(
    (character) => loadFace(file).glyphForCodePoint(character.codePointAt(0) ?? 0).advanceWidth,
  ),
);

export function widthOf(text: string, font: Font): number {
  const advanceOf = advancesIn(fontFile(font));
  return (sum([...text].map(advanceOf)) * font.size) / openFace(font).unitsPerEm;
}
