import { analytesNamed } from "../../../lab/find-analyte.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { memoise } from "../../../lab/memoise.ts";
import * as known from "./vocabulary.ts";

const LONGEST_NAME_WORDS = 9;

/** A unit in brackets may follow it. */
export function isKnownAnalyte(name: string): boolean {
  return /\p{L}/u.test(name) && analytesNamed(name.replace(/ [[(][^ ]*\/.*$/, "")).length > 0;
}

const { CATEGORY, METHOD, PAPERWORK, RANGE_CAPTION, RANGE_LABEL, RESULT_LABEL } = known;

const readSigns = memoise((text) => {
  const folded = foldText(text).replace(/^[^\p{L}\d(]+/u, "");
  const isKnown = isKnownAnalyte(text);
  const says = (...lists: RegExp[]): boolean => !isKnown && lists.some((list) => list.test(folded));
  const words = text.split(" ").filter((word) => /\p{L}{2}/u.test(word));
  const isBracketed =
    /^[^\p{L}\d]*[([].*[)\]]$/u.test(text) || (/^[^(]*\)$/.test(text) && says(METHOD));
  /** As the bands of an interpretation table are called. */
  const isCategory = says(CATEGORY, RANGE_LABEL, RANGE_CAPTION, known.MALE, known.FEMALE);
  return {
    isKnown,
    isBracketed,
    isCategory,
    isCode: /^[\p{Lu}\d_#%.-]{1,7}$/u.test(text),
    isProse: words.length > LONGEST_NAME_WORDS || known.PROSE.test(text),
    isMethod: says(METHOD),
    isPaperwork: says(PAPERWORK, RESULT_LABEL),
    isCaption: says(RANGE_CAPTION),
    isLabel: says(RANGE_CAPTION, known.NAME_LABEL),
    isResultLabel: says(RESULT_LABEL),
    isRemark: isBracketed || isCategory || says(METHOD, PAPERWORK),
    /** "(Hexokinase)" or "soit" stands where a name would, and is none. */
    isStandIn: (isBracketed && !isKnown) || says(known.STAND_IN),
  };
});

/** What else than a test's name some words may be. */
export const signsOf = (text = ""): ReturnType<typeof readSigns> => readSigns(text);
