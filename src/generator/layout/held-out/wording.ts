import type { Language } from "../../../lab/language.ts";
import type { Test } from "../../content/report.ts";
import type { Setting } from "../design.ts";

interface Wording {
  readonly specimen: string;
  readonly blood: string;
  readonly urine: string;
  /** Leads to the same result in another unit. */
  readonly thatIs: string;
  readonly site: string;
  readonly comment: string;
  readonly repeated: string;
}

const WORDING: Readonly<Record<Language, Wording>> = {
  en: {
    specimen: "Specimen",
    blood: "Venous blood",
    urine: "Urine",
    thatIs: "i.e.",
    site: "Lab",
    comment: "Comment",
    repeated: "Verified by repeat analysis",
  },
  de: {
    specimen: "Material",
    blood: "Venenblut",
    urine: "Urin",
    thatIs: "entspr.",
    site: "Labor",
    comment: "Bemerkung",
    repeated: "Durch Zweitmessung bestätigt",
  },
  hu: {
    specimen: "Minta",
    blood: "Vénás vér",
    urine: "Vizelet",
    thatIs: "azaz",
    site: "Labor",
    comment: "Megjegyzés",
    repeated: "Ismételt méréssel ellenőrizve",
  },
  ru: {
    specimen: "Биоматериал",
    blood: "Венозная кровь",
    urine: "Моча",
    thatIs: "или",
    site: "Лаб.",
    comment: "Комментарий",
    repeated: "Результат проверен повторно",
  },
  fr: {
    specimen: "Échantillon",
    blood: "Sang veineux",
    urine: "Urines",
    thatIs: "soit",
    site: "Site",
    comment: "Commentaire",
    repeated: "Résultat contrôlé",
  },
  es: {
    specimen: "Muestra",
    blood: "Sangre venosa",
    urine: "Orina",
    thatIs: "equiv.",
    site: "Lab.",
    comment: "Observaciones",
    repeated: "Resultado comprobado",
  },
};

export function wordingOf({ report }: Setting): Wording {
  return WORDING[report.language];
}

export function specimenOf({ results }: Test, setting: Setting): string {
  return wordingOf(setting)[results[0].specimen === "urine" ? "urine" : "blood"];
}

/** The specimen and the method, each under its label. */
export function provenance(test: Test, setting: Setting): string[] {
  return [
    `${wordingOf(setting).specimen}: ${specimenOf(test, setting)}`,
    ...(test.method ? [`${setting.phrases.headings.method[0]}: ${test.method}`] : []),
  ];
}
