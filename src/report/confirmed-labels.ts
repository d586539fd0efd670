import type { CaseMetadata } from "../core/case-metadata.ts";
import type { ScoredCase } from "./score-case.ts";

/** Which label is doubted, and in what. */
export interface Doubt {
  /** The verdict's key. */
  readonly key: string;
  /** `field`: they read another text. `unlabelled-row`: they find a row that the truth lacks. */
  readonly kind: "field" | "unlabelled-row" | "unfound-row";
  readonly field: string | null;
  readonly expected: string | null;
  /** The row's value and date, which tell it from others of its name. */
  readonly value: string | null;
  readonly date: string | null;
}

/** A key numbers the rows of one name, and that number changes when another is added. */
function nameIn(key: string): string {
  return key.replace(/\t\d+$/, "");
}

function doubtOf({ kind, field, expected }: Doubt): string {
  return field === null ? `: ${kind}` : `: ${field} is ${expected ?? "empty"}`;
}

function openingOf(key: string, date: string | null): string {
  return `${nameIn(key)}${date ? ` on ${date}` : ""} = `;
}

/**
 * How a case's `confirmedLabels` names a label that someone has checked and kept, such as
 * `kalium on 2024-03-01 = 5,3: unit is mmol/l`.
 */
export function confirmationOf(suspect: Doubt): string {
  const value = suspect.value?.replace(/\s/g, "") ?? "";
  return openingOf(suspect.key, suspect.date) + value + doubtOf(suspect);
}

export function confirmedLabels({ confirmedLabels: confirmed }: CaseMetadata): unknown[] {
  return Array.isArray(confirmed) ? confirmed : [];
}

function confirms(confirmation: string, suspect: Doubt, scored: ScoredCase): boolean {
  const { key, field, date } = suspect;
  // The row may have had no date when it was checked.
  if ([suspect, { ...suspect, date: null }].map(confirmationOf).includes(confirmation)) return true;
  if (field === null || !confirmation.startsWith(openingOf(key, date))) return false;
  // Where the value is not needed to tell which row is meant, mending it leaves the rest confirmed.
  const hasNamesake = scored.verdicts?.some(
    (other) => other.key !== key && nameIn(other.key) === nameIn(key),
  );
  return confirmation.endsWith(doubtOf(suspect)) && (date !== null || !hasNamesake);
}

/** The suspects of one case that nobody has checked and kept. */
export function withoutConfirmed<Suspect extends Doubt>(
  suspects: readonly Suspect[],
  scored: ScoredCase,
): Suspect[] {
  const confirmations = confirmedLabels(scored.metadata).map(String);
  // Stored labels also name a row by its key alone, as in `kalium\t2: unit is mmol/l`.
  const byKey = (suspect: Doubt): string => suspect.key + doubtOf(suspect);
  const open = suspects.filter(
    (suspect) =>
      !confirmations.some((one) => one === byKey(suspect) || confirms(one, suspect, scored)),
  );
  // Such a key may have shifted since. It follows its row where only one can be meant.
  const withoutNumber = (confirmation: string): string => confirmation.replace(/\t\d+(?=: )/, "");
  const followed = confirmations
    .filter((one) => !suspects.some((suspect) => one === byKey(suspect)))
    .map((one) => open.filter((suspect) => withoutNumber(byKey(suspect)) === withoutNumber(one)))
    .filter((candidates) => candidates.length === 1)
    .flat();
  return open.filter((suspect) => !followed.includes(suspect));
}
