import { foldText, indexPhrases } from "./fold-text.ts";
import { memoise } from "./memoise.ts";

/** In English, German, Hungarian, Russian, French and Spanish, and as keys of JSON. */
const HEADINGS = {
  file: "file|file name|file path|path|document|document name|document id|doc|doc id|pdf|image|report|report id|source file|case|case id|datei|dateiname|dokument|fájl|fájlnév|dokumentum|файл|имя файла|документ|fichier|nom du fichier|nom de fichier|archivo|nombre del archivo|nombre de archivo|fichero|documento",
  name: "name|test|tests|test name|test description|lab test|parameter|parameter name|param|analyte|analyte name|investigation|component|biomarker|marker|observation|assay|untersuchung|analyse|analyt|bezeichnung|bestimmung|laborparameter|vizsgálat|vizsgálat neve|vizsgálat megnevezése|megnevezés|név|показатель|исследование|тест|анализ|параметр|название|наименование|наименование исследования|название теста|examen|examens|analyses|paramètre|nom|libellé|prueba|análisis|parámetro|determinación|analito|nombre|estudio",
  value:
    "value|values|result|results|result value|test result|test value|observed value|measured value|measurement|wert|ergebnis|messwert|resultat|befund|eredmény|érték|mért érték|результат|значение|résultats|valeur|resultado|resultados|valor",
  unit: "unit|units|uom|unit of measure|unit of measurement|result unit|einheit|einheiten|maßeinheit|dimension|mértékegység|egység|m.e.|единица|единицы|единицы измерения|единица измерения|ед. изм.|ед.|unité|unités|unidad|unidades",
  range:
    "range|reference|reference range|reference ranges|reference interval|reference value|reference values|ref|ref range|ref interval|normal range|normal values|biological reference interval|bio ref interval|referenz|referenzbereich|referenzwert|referenzwerte|referenzintervall|normbereich|normalbereich|normwert|normwerte|norm|referencia|referencia tartomány|referenciaérték|ref. tartomány|normál tartomány|tartomány|норма|нормы|референс|референсные значения|референсный интервал|референтные значения|референтный интервал|valeurs de référence|valeur de référence|intervalle de référence|valeurs normales|valeurs usuelles|normes|références|valores de referencia|valor de referencia|rango de referencia|intervalo de referencia|rango|valores normales",
  low: "low|min|minimum|lower|lower limit|lower bound|low limit|ref low|ref min|range low|range min|reference low|reference min|reference range low|reference range min|ref range low|ref range lower|normal low|normal min|untergrenze|untere grenze|von|alsó határ|alsó|нижняя граница|мин|минимум|от|limite inférieure|borne inférieure|límite inferior|mínimo",
  high: "high|max|maximum|upper|upper limit|upper bound|high limit|ref high|ref max|range high|range max|reference high|reference max|reference range high|reference range max|ref range high|ref range upper|normal high|normal max|obergrenze|obere grenze|bis|felső határ|felső|верхняя граница|макс|максимум|до|limite supérieure|borne supérieure|límite superior|máximo",
  flag: "flag|flags|abnormal flag|h/l|kennzeichen|markierung|bewertung|jelzés|minősítés|флаг|отметка|отклонение|indicateur|alerte|indicador|marca",
  page: "page|page number|page no|page num|seite|oldal|oldalszám|страница|стр|página",
  date: "date|collection date|sample date|result date|test date|collected|datum|abnahmedatum|entnahmedatum|mintavétel dátuma|дата|дата взятия|date de prélèvement|fecha",
  specimen:
    "specimen|specimen type|sample type|material|probenmaterial|minta|mintatípus|материал|биоматериал|échantillon|muestra",
  language: "language|lang|sprache|nyelv|язык|langue|idioma",
  kind: "kind",
  status: "status",
  analyte: "analyte id",
  loinc: "loinc|loinc code|loinc num|code loinc|código loinc|loinc kód|код loinc",
  ucum: "ucum|ucum unit",
  targetUnit: "target unit",
  rowJson: "row json",
  caseJson: "case json",
} as const;

export type Field = keyof typeof HEADINGS;

export const FIELDS = Object.keys(HEADINGS) as Field[];

/** Beside a heading such as "Test", these name the patient or the finding as a whole. */
const VAGUE = new Set(
  "name nev nom nombre befund report case caseid path reference ref".split(" "),
);
const LONGEST_HEADING = 80;

/** `Test name`, `test_name` and `testName` are one heading. */
export function foldHeading(heading: string): string {
  return foldText(heading).replace(/[^\p{L}\p{N}]/gu, "");
}

const BY_HEADING = indexPhrases(HEADINGS, foldHeading);

/** Also knows `Result (SI)`, the bilingual `Wert / Value`, and the nested key `range.low`. */
export const fieldOfHeading = memoise((heading: string): Field | undefined => {
  if (heading.length > LONGEST_HEADING) return undefined;
  const known = (text: string): Field | undefined => BY_HEADING.get(foldHeading(text));
  const [outer, inner] = heading.split(".").map(known);
  if (outer === "range" && (inner === "low" || inner === "high")) return inner;
  if (outer === "range" && heading.endsWith(".text")) return outer;
  if ((outer === "value" && inner !== "name") || (outer === "name" && inner === "name")) {
    if (inner) return inner;
  }
  const [first, second] = heading.split(/[/\n]/).map(known);
  return (
    known(heading) ??
    known(heading.replace(/[([].*/s, "")) ??
    (first === second ? first : undefined)
  );
});

export function isVague(heading: string): boolean {
  return VAGUE.has(foldHeading(heading));
}
