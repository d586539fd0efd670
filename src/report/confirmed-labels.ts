import type { CaseMetadata } from "../core/case-metadata.ts";
import type { ScoredCase } from "./score-case.ts";
import type { SuspectLabel } from "./suspect-labels.ts";

/** A key numbers the rows of one name, and that number changes when another is added. */
function nameIn(key: string): string {
  return key.replace(/\t\d+$/, "");
}

function doubtOf({ kind, field, expected }: SuspectLabel): string {
  return field === null ? `: ${kind}` : `: ${field} is ${expected ?? "empty"}`;
}

function openingOf(key: string, date: string | null): string {
  return `${nameIn(key)}${date ? ` on ${date}` : ""} = `;
}

/**
 * How a case's `confirmedLabels` names a label that someone has checked and kept, such as
 * `kalium on 2024-03-01 = 5,3: unit is mmol/l`.
 */
export function confirmationOf(suspect: SuspectLabel): string {
  const value = suspect.value?.replace(/\s/g, "") ?? "";
  return openingOf(suspect.key, suspect.date) + value + doubtOf(suspect);
}

export function confirmedLabels({ confirmedLabels: confirmed }: CaseMetadata): unknown[] {
  return Array.isArray(confirmed) ? confirmed : [];
}

function confirms(confirmation: string, suspect: SuspectLabel, scored: ScoredCase): boolean {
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
export function withoutConfirmed(
  suspects: readonly SuspectLabel[],
  scored: ScoredCase,
): SuspectLabel[] {
  const confirmations = confirmedLabels(scored.metadata).map(String);
  // Stored labels also name a row by its key alone, as in `kalium\t2: unit is mmol/l`.
  const byKey = (suspect: SuspectLabel): string => suspect.key + doubtOf(suspect);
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
