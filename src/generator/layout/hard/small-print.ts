import type { Language } from "../../../lab/language.ts";
import { testsOf } from "../../content/report.ts";
import { fillIn } from "../../phrasebook/phrasebook.ts";
import { tableBlocks } from "../body.ts";
import { type Body, bodyInk, type Family, type Setting } from "../design.ts";
import { fitted, LINE_HEIGHT, Sheet } from "../sheet.ts";

interface Wording {
  /** Between the rows. */
  readonly comments: readonly string[];
  /** Below the table, each a label, a number and opening hours. */
  readonly desks: readonly string[];
}

const WORDING: Readonly<Record<Language, Wording>> = {
  en: {
    comments: [
      "Haemolysis index 12",
      "New method since 03/2021, values about 8 % higher",
      "Repeat in 6 - 8 weeks",
      "Target under treatment: {range} {unit}",
    ],
    desks: ["Results line", "Courier", "Duty biochemist"],
  },
  de: {
    comments: [
      "Hämolyseindex 12",
      "Neue Methode seit 03/2021, Werte etwa 8 % höher",
      "Kontrolle in 6 - 8 Wochen",
      "Zielwert unter Therapie: {range} {unit}",
    ],
    desks: ["Befundauskunft", "Fahrdienst", "Dienstarzt"],
  },
  hu: {
    comments: [
      "Hemolízis index 12",
      "Új módszer 2021/03 óta, kb. 8 % eltérés",
      "Kontroll 6 - 8 hét múlva",
      "Célérték kezelés alatt: {range} {unit}",
    ],
    desks: ["Leletkiadás", "Mintaszállítás", "Ügyelet"],
  },
  ru: {
    comments: [
      "Индекс гемолиза 12",
      "Новый метод с 03/2021, значения выше на 8 %",
      "Контроль через 6 - 8 недель",
      "Цель на фоне лечения: {range} {unit}",
    ],
    desks: ["Справочная", "Курьер", "Дежурный врач"],
  },
  fr: {
    comments: [
      "Indice d'hémolyse 12",
      "Nouvelle technique depuis 03/2021, écart de 8 %",
      "À contrôler dans 6 - 8 semaines",
      "Objectif sous traitement : {range} {unit}",
    ],
    desks: ["Secrétariat", "Coursier", "Biologiste de garde"],
  },
  es: {
    comments: [
      "Índice de hemólisis 12",
      "Nuevo método desde 03/2021, valores un 8 % mayores",
      "Repetir en 6 - 8 semanas",
      "Objetivo con tratamiento: {range} {unit}",
    ],
    desks: ["Resultados", "Mensajería", "Facultativo de guardia"],
  },
};

/** Invented, as the authors are. */
const CITATIONS = [
  "Pellworth A et al. J Lab Pract 2019; 65: 1123 - 1131",
  "Oakhallow T. Ann Clin Meas 41 (2), 88-97",
  "ISO 15189:2022   Reg. 4471-02",
];

function drawContacts(width: number, { design, report, random }: Setting): Sheet {
  const sheet = new Sheet();
  const ink = bodyInk(design, 0.9);
  const phone = report.laboratory.phone.replace(/^\D+ /, "").slice(0, -1);
  sheet.height = design.fontSize * random("contacts").between(0.4, 2);
  for (const [index, desk] of WORDING[report.language].desks.entries()) {
    sheet.text(desk, design.fontSize / 2, sheet.height, ink);
    sheet.text(`${phone}${index}`, width * 0.4, sheet.height, ink);
    sheet.text(`${7 + index} - ${16 + index} h`, width * 0.75, sheet.height, ink);
    sheet.height += ink.size * 1.5;
  }
  for (const citation of CITATIONS) sheet.paragraph(citation, design.fontSize / 2, width, ink);
  return sheet;
}

const body: Body = (part, width, setting) => {
  const { design, report } = setting;
  const blocks = tableBlocks(part, width, setting);
  if (!blocks) return undefined;
  const random = setting.random("comments");
  const ink = bodyInk(design, random.pick([0.85, 1]));
  const indent = design.fontSize * random.pick([0.5, 2]);
  for (const { results } of testsOf([part]).filter(() => random.chance(0.22))) {
    const [result] = results;
    const { range, unit } = result;
    const patterns = WORDING[report.language].comments.filter(
      (text) => range || !text.includes("{"),
    );
    const text = fillIn(random.pick([...patterns, ...CITATIONS.slice(0, 1)]), {
      range: range ?? "",
      unit: unit ?? "",
    });
    const sheet = blocks.find((block) => block.sheet.resultEdges().has(result))?.sheet;
    if (!sheet) continue;
    sheet.text(text.trim(), indent, sheet.height, fitted(text, ink, width - indent));
    sheet.height += ink.size * LINE_HEIGHT * 1.15;
  }
  return [...blocks, { sheet: drawContacts(width, setting) }];
};

/** Comments between the rows, and telephone numbers and citations below them. */
export const smallPrint: Family = () => ({ rules: "none", body });
