import { anywhere, opening } from "./vocabulary.ts";

const wordOpening = (words: string): RegExp => anywhere(`(?<!\\p{L})(?:${words})`);

/** Every specimen but blood, under the name that a row is given. */
export const SPECIMENS = {
  urine: anywhere(
    "(?<!\\p{L})(urin|orina|vizelet|idrar|ecbu)|(?<!p|ta|de)urin(?!\\p{L})",
    "(?<!\\p{L})harn(?!stoff|saure)|(?<!\\p{L})(mocz|moczu|моч[аеи])(?!\\p{L})",
  ),
  stool: wordOpening(
    "stool|fa?ec[ae]|stuhl|szeklet|selles|heces|feci|fezes|копрогр|кала?(?!\\p{L})",
  ),
  csf: wordOpening("csf|cerebrospinal|liquor|lcr(?!\\p{L})|ликвор"),
  saliva: wordOpening("saliv|speichel|слюн"),
  semen: wordOpening("semen|seminal|sperm|ejakulat|эякулят|спермогр"),
};

export const SERUM = wordOpening("serum|plasma|szerum|suero|siero|soro|surowic|сыворот|плазм");

/** Occult blood is a test of stool. */
export const BLOOD = anywhere(
  SERUM.source,
  "(?<!\\p{L}|o[ck]{2}ult(es)? )(blood|(voll)?blut|ver(kep)?(?!\\p{L})|sang(?!\\S* oc)|krwi|кров)",
);

export const SPECIMEN_LABEL = opening(
  "(primary )?(specimen|sample)( type)? ?:|(untersuchungs|proben|bio)?material[e]?|probe|minta( tipusa)?|echantillon|muestra|campione|amostra|(био)?материал",
);

/** Headings of the parts of one examination. */
export const SUBSECTION = anywhere(
  "physi[ck]|fisic|fizik|физи|[cm]a[ck]ros[ck]op|mi[ck]ros[ck]op|микроскоп|sediment(?!ation)|uledek|осад|cytologie",
  "chemical|chemische|chimique|quimico|chimico|химическ|dipstick|stix|streifen|bandelette|gross|routine exam",
);
