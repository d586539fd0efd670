import type { Language } from "../../../lab/language.ts";
import type { Setting } from "../design.ts";

interface Wording {
  /** Leads to the same result in another unit. */
  readonly thatIs: string;
  readonly site: string;
  readonly comment: string;
  readonly rack: string;
  readonly messages: string;
  readonly norm: string;
}

const WORDING: Readonly<Record<Language, Wording>> = {
  en: {
    thatIs: "i.e.",
    site: "Lab",
    comment: "Comment",
    rack: "Rack",
    messages: "Messages",
    norm: "normal",
  },
  de: {
    thatIs: "entspr.",
    site: "Labor",
    comment: "Bemerkung",
    rack: "Rack",
    messages: "Meldungen",
    norm: "Norm",
  },
  hu: {
    thatIs: "azaz",
    site: "Labor",
    comment: "Megjegyzés",
    rack: "Állvány",
    messages: "Üzenetek",
    norm: "normál",
  },
  ru: {
    thatIs: "или",
    site: "Лаб.",
    comment: "Комментарий",
    rack: "Штатив",
    messages: "Сообщения",
    norm: "норма",
  },
  fr: {
    thatIs: "soit",
    site: "Site",
    comment: "Commentaire",
    rack: "Portoir",
    messages: "Alarmes",
    norm: "normale",
  },
  es: {
    thatIs: "equiv.",
    site: "Lab.",
    comment: "Observaciones",
    rack: "Gradilla",
    messages: "Alarmas",
    norm: "normal",
  },
};

export function wordingOf({ report }: Setting): Wording {
  return WORDING[report.language];
}
