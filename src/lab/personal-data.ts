import { isRecord } from "../core/canonical-json.ts";
import { foldText } from "./fold-text.ts";
import { foldHeading } from "./headings.ts";
import { memoise } from "./memoise.ts";
import { looksLikeDate } from "./read-date.ts";

/** Anywhere in a key, in the languages whose headings are known. */
const PERSONAL_PART = new RegExp(
  foldText(
    [
      "patient|pacient|pacjent|páciens|beteg|пациент|больн(ой|ая)|person|subject|client|customer|kunde|member",
      "surname|forename|firstname|lastname|fullname|initials|vorname|nachname|prénom|apellido|vezetéknév|keresztnév|фамилия|отчество|nazwisko",
      "birth|geburt|geboren|szület|naissance|nacimiento|рожден|gender|geschlecht",
      "address|adresse|anschrift|lakcím|dirección|domicilio|адрес|street|strasse|postcode|postal|phone|telefon|teléfono|телефон|mail|contact",
      "insur|versicher|passport|паспорт|полис|снилс|accession|barcode|identif|auftrag|nummer|azonosító|szám$|номер",
      "doctor|physician|clinician|arzt|einsender|orvos|médecin|médico|врач|signed|diagnos|диагноз",
      "comment|kommentar|bemerkung|remark|megjegyzés|комментар|примечан",
    ].join("|"),
  ),
  "u",
);

function wordSet(words: string): Set<string> {
  return new Set(words.split(" ").map(foldHeading));
}

const PERSONAL_WORDS = wordSet(
  "pt pat pid dob geb born age alter kor edad возраст sex sexe sexo nem neme пол fio фио imię mrn ssn nhs taj nir dni nif nie pesel kvnr svnr ipp zip plz city ort cím tel mobile fax dr by user owner note notes",
);
/** These name a person or a sample, unless the key says whose they are, as `labName` does. */
const NAMING_WORDS = wordSet("name név neve nom nombre имя id uuid no nr num number numéro");
const IMPERSONAL_WORDS = wordSet(
  "lab laboratory labor laboratoire laboratorio hospital clinic site vendor provider template layout form device scanner batch",
);
const LONGEST_TEXT = 80;

const isPersonalKey = memoise((key: string): boolean => {
  const words = key.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).map(foldHeading);
  if (PERSONAL_PART.test(foldHeading(key)) || words.some((word) => PERSONAL_WORDS.has(word)))
    return true;
  const isImpersonal = words.some((word) => IMPERSONAL_WORDS.has(word));
  // A "lab number" is the sample's.
  const isNamedThing = isImpersonal && /name$/i.test(key);
  return !isNamedThing && words.some((word) => NAMING_WORDS.has(word));
});

/** A date, a long number, an address or free text can identify a person under any key. */
function isPersonalText(text: string): boolean {
  return text.length > LONGEST_TEXT || looksLikeDate(text) || /(\d[ -]?){7}|\S@\S|\n/.test(text);
}

/** A guess that errs towards yes, for metadata whose meaning only the user knows. */
export function mayIdentifyPerson(key: string, value: unknown): boolean {
  if (key.length > LONGEST_TEXT || isPersonalKey(key)) return true;
  return [value].flat().some((each) => isRecord(each) || isPersonalText(String(each)));
}
