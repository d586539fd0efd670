import type { Language } from "../../lab/language.ts";
import type { Test } from "../content/report.ts";
import type { Setting } from "./design.ts";

interface Remarks {
  readonly specimen: string;
  readonly blood: string;
  readonly urine: string;
  readonly repeated: string;
}

const REMARKS: Readonly<Record<Language, Remarks>> = {
  en: {
    specimen: "Specimen",
    blood: "Venous blood",
    urine: "Urine",
    repeated: "Verified by repeat analysis",
  },
  de: {
    specimen: "Material",
    blood: "Venenblut",
    urine: "Urin",
    repeated: "Durch Zweitmessung bestätigt",
  },
  hu: {
    specimen: "Minta",
    blood: "Vénás vér",
    urine: "Vizelet",
    repeated: "Ismételt méréssel ellenőrizve",
  },
  ru: {
    specimen: "Биоматериал",
    blood: "Венозная кровь",
    urine: "Моча",
    repeated: "Результат проверен повторно",
  },
  fr: {
    specimen: "Échantillon",
    blood: "Sang veineux",
    urine: "Urines",
    repeated: "Résultat contrôlé",
  },
  es: {
    specimen: "Muestra",
    blood: "Sangre venosa",
    urine: "Orina",
    repeated: "Resultado comprobado",
  },
};

export function remarksOf({ report }: Setting): Remarks {
  return REMARKS[report.language];
}

export function specimenOf({ results }: Test, setting: Setting): string {
  return remarksOf(setting)[results[0].specimen === "urine" ? "urine" : "blood"];
}

/** The specimen and the method, each under its label. */
export function provenance(test: Test, setting: Setting): string[] {
  return [
    `${remarksOf(setting).specimen}: ${specimenOf(test, setting)}`,
    ...(test.method ? [`${setting.phrases.headings.method[0]}: ${test.method}`] : []),
  ];
}
