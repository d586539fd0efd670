import { foldText } from "../../../lab/fold-text.ts";
import { readFinding } from "../../../lab/read-finding.ts";
import { unitReadings } from "../../../lab/read-unit.ts";
import { readValue } from "../../../lab/read-value.ts";
import { DASHES } from "../../../lab/vocabulary.ts";
import type { FieldKind } from "./field.ts";
import { readingsOf } from "./figures.ts";
import { RESULT_WORDS } from "./vocabulary.ts";

export interface Shape {
  readonly kind: FieldKind;
  readonly length: number;
}

const DIGITS = String.raw`(?:\d{1,12}(?:[.,'’]\d{1,6}){0,4}|[.,]\d{1,6})`;
const SPACED_DIGITS = String.raw`[1-9]\d{0,2}(?: \d{3}){1,3}(?:[.,]\d{1,6})?`;
/** The 10 of a unit may touch the number before it, as in `4.0-10.010^9/L`. */
const POWER_OF_TEN = String.raw`10(?:[*^]\d{1,2}|[³⁶⁹]|¹²)/`;
const NUMBER = String.raw`(?:[\d.,]{1,8}(?=${POWER_OF_TEN})|(?:1 ?: ?[1-9]\d{0,4}|${SPACED_DIGITS}|${DIGITS})(?![.,*^]?\d))`;
const SIGNED = `[-+−–]?${NUMBER}`;
const JOINT = String.raw`(?: ?(?:[${DASHES}]{1,2}|\.{2,3}|…|±) ?| ?(?:to|bis|à|até|tot|до) ?| a )`;
const COMPARATOR = String.raw`(?:[<>] ?(?:/ ?|or ?)?=|=[<>]|[<>≤≥≦≧⩽⩾＜＞]|bis(?: zu)?|ab|unter|über|up ?to|below|above|under|over|(?:less|more|greater) than|max\.?|(?:inf|sup)(?:\.|érieure?)?(?: [àa])?|jusqu['’][àa]|hasta|até|tot|do|(?:acima|abaixo) de|less or equal|fino a|poniżej|powyżej|(?:maior|menor) que|(?:inferiore|superiore|minore|maggiore) (?:a|di)|(?:menor|mayor) (?:de|a|que)|(?:inferior|superior) a|до|от|(?:не )?(?:менее|более))`;
const COMPARATOR_AFTER = "(?: (?:alatt|felett|fölött)|-ig|-t[óő]l)";
export const FOOTNOTE = "[⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵃᵇᶜᵈ†‡]{0,4}";
const MONTH = String.raw`\p{L}{3,9}\.?`;
const DATE_IN_DIGITS = String.raw`\(?(?:(?:19|20)\d\d([-./]) ?[01]?\d\1 ?[0-3]?\d\.?|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)?\d\d)(?![.,]?\d)\)?`;
const DATE_WITH_MONTH = String.raw`[0-3]?\d-${MONTH}-(?:20)?\d\d|[0-3]?\d\.? ${MONTH},? 20\d\d|${MONTH} [0-3]?\d, 20\d\d`;
const IDENTIFIER = String.raw`(?:\+\d{1,3}|0\d{1,4}|\(\d{2,4}\))(?:[ ./-]\(?\d{1,8}\)?){2,5}(?<=[\d ()./-]{9})(?![:\d])|0\d{5,}|\d{9,}|(?:\d[.-])?\d{3}[.-]\d{3}[.-]\d{4}`;
const INTERVAL = String.raw`(?:от |de |da |entre )?(${SIGNED})%?${JOINT}<?(${SIGNED})(?!-\d)`;
const BOUND = String.raw`(?:${COMPARATOR} ?${SIGNED}(?!-\d)|${NUMBER}${COMPARATOR_AFTER})`;
const BLOOD_GROUP = String.raw`(?:AB|[ABO]) (?:Rh ?D? )?(?:[Pp]os|[Nn][eé]g|POS|NEG)\p{L}*`;
/** A range as far as its dash. */
export const OPEN_RANGE = new RegExp(`^[([]?\\d[\\d., ]*([${DASHES}à]| a|to|bis)$`, "i");
const FLAG_SIGN = String.raw`[([]?(?:[*#!↑↓▲▼⬆⬇]{0,2}(?:HH|LL|[HLAN]|[ВН])[*!↑↓]{0,2}|[*!↑↓▲▼⬆⬇]{1,3}|\+{1,4}|[-−–]{1,3}|<[HL]{1,2}>|[<>]{1,2}(?!\S))[)\]]?${FOOTNOTE}(?!\p{L})`;
const FLAG_WORD = String.raw`[([]?(?:(?:very|critical(?:ly)?) )?(?:high|low|hi|lo|abnormal|critical|hoch|niedrig|erh[öo]ht|erniedrigt|magas|alacsony|[ée]lev[ée]|haut|bas|alto|bajo|basso|baixo|hoog|laag|wysoki|niski|yüksek|düşük|выше|ниже|повышен|понижен|偏?[高低])[)\]]?(?![\p{L}#%])`;

const bracketed = (pattern: string): string =>
  String.raw`(?:[([] ?)?${pattern}(?: ?[)\]])?${FOOTNOTE}`;
const atStart = (pattern: string, flags = "iu"): RegExp => new RegExp(`^(?:${pattern})`, flags);

/** Tried in order. */
const PATTERNS: readonly (readonly [FieldKind, RegExp])[] = [
  ["date", atStart(`${DATE_IN_DIGITS}|${DATE_WITH_MONTH}`)],
  ["time", atStart(String.raw`(?:[012]\d|[2-9]):[0-5]\d(?::\d\d)?(?: ?[ap]m)?(?!\d)`)],
  ["identifier", atStart(IDENTIFIER)],
  ["interval", atStart(bracketed(INTERVAL))],
  ["bound", atStart(bracketed(BOUND))],
  ["finding", atStart(String.raw`(?:[1-4]\+|\+/?-)(?!\S)|\((?:\+{2,4})\)`)],
  ["number", atStart(String.raw`1/\d{2,4}(?![\d/])|${SIGNED}(?:\)|${FOOTNOTE})`)],
  ["finding", atStart(BLOOD_GROUP, "u")],
  ["flag", atStart(FLAG_SIGN, "u")],
  ["flag", atStart(FLAG_WORD)],
  ["colon", atStart("[:=：]")],
];

/** Spans of time, such as a patient's age, are never the unit of a result. */
const NOT_A_RESULT_UNIT =
  /^(a|mo|wk|d|h|cm|kg|\[pH\]|\{(RBCs|WBCs|INR|RU)\}|1|.+\{(ratio|index|titer|INR)\})$/;
/** The exponents of "m²" and "10⁹" are no footnote's marks. */
export const UNIT_FOOTNOTE = /(?<![mм0µμu⁰-⁹¹²³⁻])[⁰-⁹¹²³]{1,2}$|⁽?[⁰-⁹¹²³]⁾$|[ᵃᵇᶜᵈ†‡]$/u;
const LONGEST_PHRASE_WORDS = 4;

export function isUnit(text: string): boolean {
  if (/^(\(calc\)|秒)$/.test(text)) return true;
  if (!/[\p{L}%‰]/u.test(text) || /% \d|^S\. ?\p{Lu}/u.test(text)) return false;
  // A bare word such as "me" or "AU" is far more often part of a name or a sentence.
  if (/^\p{L}{1,2}\.?$/u.test(text) && !/^(f[lL]|pg|PG|FL|s|mm|g|m[lLg]|U|IU|фл|пг|с)$/.test(text))
    return false;
  const bare = text.replace(UNIT_FOOTNOTE, "").replace(/^\[(.*)\]$/, "$1");
  return unitReadings(bare).some((unit) => !NOT_A_RESULT_UNIT.test(unit));
}

/** Has the build of a unit, whether or not it is a known one. */
export function looksLikeUnit(text: string): boolean {
  return /^(?:[x×*]? ?10\S{1,4}|(?:\p{L}[\p{L}.1]{0,8})?)\/(?=.*\p{L})[\p{L}\d.,/²³^|]{1,14}$/u.test(
    text,
  );
}

function isFinding(text: string): boolean {
  if (!/\p{L}/u.test(text)) return false;
  if (RESULT_WORDS.test(foldText(text)) || readValue(text).kind === "qualitative") return true;
  // Stems know more languages, but would take any sentence that holds one.
  const isOneWord = /^((no[nt]?|n[aã]o|nie[t]?|nicht|nem|не) )?\p{L}+$/iu.test(text);
  return (
    isOneWord && readFinding(text).presence.some((said) => ["absent", "present"].includes(said))
  );
}

/** The first few words, then fewer, then the first word up to something glued to it. */
function openings(text: string): string[] {
  const words = text.split(" ", LONGEST_PHRASE_WORDS);
  const phrases = words.map((_, dropped) => words.slice(0, words.length - dropped).join(" "));
  const beforeGlue =
    /^[^\s<>≤≥]*[\p{L}%.](?=[<>≤≥]|[([]?\d[\d.,]*(?: ?-|\)$)|[:)*#↑↓;,](?!\S))/u.exec(text);
  return [...phrases.map((phrase) => phrase.replace(/[:;,]$/, "")), ...(beforeGlue ?? [])];
}

/** Telephone numbers, codes and "CA 19-9" have dashes too, but no range runs downwards. */
function intervalShape([whole, low = "", high = ""]: RegExpExecArray): Shape {
  const [lows, highs] = [readingsOf(low), readingsOf(high)];
  const falls = lows.length > 0 && highs.length > 0 && Math.min(...lows) > Math.max(...highs);
  if (!falls || whole.includes("±")) return { kind: "interval", length: whole.length };
  // In "95 135 - 145" the first number is a result, and no part of the range.
  const length = whole.indexOf(" ");
  return length < 0 ? { kind: "text", length: whole.length } : { kind: "number", length };
}

/** What the start of a phrase may be, likeliest first. */
export function* shapesAt(text: string): Generator<Shape> {
  const phrases = openings(text);
  const unit = phrases.find(
    (phrase) =>
      !/^[LlHh]$|^\d+$|^(?!10 (?:[369]|12)\/)\d+ |\s[HL*]$|\s[([](\d|[^)\]]*$)/.test(phrase) &&
      isUnit(phrase),
  );
  if (unit && /^\W?10|^\p{L}\//u.test(unit)) yield { kind: "unit", length: unit.length };
  for (const [kind, pattern] of PATTERNS) {
    const match = pattern.exec(text);
    if (match) yield kind === "interval" ? intervalShape(match) : { kind, length: match[0].length };
  }
  if (unit) yield { kind: "unit", length: unit.length };
  const finding = phrases.find(isFinding);
  if (finding) yield { kind: "finding", length: finding.length };
}
