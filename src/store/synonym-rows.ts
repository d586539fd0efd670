import { InputError } from "../core/input-error.ts";
import { PANEL_TITLES } from "../generator/phrasebook/panel-titles.ts";
import type { Analyte } from "../lab/analytes/analyte.ts";
import { analytesNamed } from "../lab/find-analyte.ts";
import { foldText } from "../lab/fold-text.ts";
import { unitReadings } from "../lab/read-unit.ts";

/** A row of a name mapping, or an entry of its JSON. */
export interface SynonymRow {
  /** Such as `line 3`. */
  readonly place: string;
  /** The last stands for the others. */
  readonly names: readonly string[];
  /** The name that the file's header or form says is the test's own. */
  readonly head?: string | undefined;
  /** The others are linked only through the head, as under a key of JSON. */
  readonly isListedUnderHead?: boolean;
}

const PLACEHOLDER =
  /^(n[./] ?[ad]\.?|k\. ?a\.?|none|null|nil|nan|undefined|unknown|unmapped|missing|empty|blank|not (applicable|available|mapped|found)|no (match|synonyms?)|tb[acd]|todo|x+|0|same|other|misc|yes|no|true|false|ok|keine?|unbekannt|entfallt|nincs|нет|н\/д|aucun|inconnu|ninguno|desconocido)$/;

const CATEGORIES = new Set(
  [
    ...Object.entries(PANEL_TITLES).flatMap(([id, titles]) => [id, ...Object.values(titles)]),
    ..."chemistry|clinical chemistry|biochemistry|hematology|haematology|endocrinology|klinische chemie|hämatologie|cbc|bmp|cmp|serum|plasma|blood|blut|urin".split(
      "|",
    ),
  ].map(foldText),
);

const LONGEST_ABBREVIATION = 3;

export function keyOfName(name: string): string {
  return name.trim().toLowerCase();
}

function hasLetter(cell: string): boolean {
  return /\p{L}/u.test(cell);
}

function isKnown(name: string): boolean {
  return analytesNamed(name).length > 0;
}

function isNoName(cell: string): boolean {
  if (!/[\p{L}\p{N}]/u.test(cell)) return true;
  // Besides a laboratory's code for a test, such as 2823-3, only numbers and ranges have no letter.
  if (!hasLetter(cell)) return cell === "0" || !/^(\d+|\d{3,}-\d)$/.test(cell);
  const text = foldText(cell).replace(/^[#<([]|[>)\]]$/g, "");
  if (PLACEHOLDER.test(text)) return true;
  if (isKnown(cell)) return false;
  // In capitals alone it may be an abbreviation, as the ratio K/L is.
  const isUnit = unitReadings(cell).length > 0 && /\p{Ll}|^[IU]+\/|^M.*\//u.test(cell);
  return isUnit || CATEGORIES.has(text);
}

/** Without units, placeholders and categories. `NA` is sodium, or what R writes for an empty cell. */
function dropOtherCells(rows: readonly SynonymRow[]): SynonymRow[] {
  const isNaCommon = rows.filter(({ names }) => names.includes("NA")).length > 1;
  return rows.map((row) => {
    const cells = row.names.map((name) => name.trim()).filter((name) => !isNoName(name));
    const others = cells.filter((name) => name !== "NA");
    const tests = others.flatMap((name) => analytesNamed(name));
    const isSodium = tests.length > 0 ? tests.some(({ id }) => id === "sodium") : !isNaCommon;
    const names = isSodium ? cells : others;
    // Codes resemble each other, and similar names pair up, so a code never stands for a name.
    return { ...row, names: names.toSorted((a, b) => Number(hasLetter(a)) - Number(hasLetter(b))) };
  });
}

/** Rows that share names, and so describe one test. */
interface Group {
  readonly rows: SynonymRow[];
  readonly names: Map<string, string>;
}

function testsOf(names: Iterable<string>): Set<Analyte> {
  return new Set([...names].flatMap((name) => analytesNamed(name)));
}

function overlap(first: ReadonlySet<Analyte>, second: ReadonlySet<Analyte>): boolean {
  return [...first].some((test) => second.has(test));
}

/** Whether the names that a row shares with a group show that both are about one test. */
function isOneTest(row: SynonymRow, group: Group, shared: readonly string[]): boolean {
  const isOwn = (name: string): boolean =>
    !shared.some((one) => keyOfName(one) === keyOfName(name));
  const [ours, theirs] = [row.names.filter(isOwn), [...group.names.values()].filter(isOwn)];
  if (ours.length === 0 || theirs.length === 0) return true;
  const [ourTests, theirTests, sharedTests] = [testsOf(ours), testsOf(theirs), testsOf(shared)];
  if (overlap(ourTests, theirTests)) return true;
  const isPairs = row.names.length === 2 || group.rows.every(({ names }) => names.length === 2);
  if (ourTests.size > 0 && theirTests.size > 0) {
    // A pair such as "BUN,Urea" says so outright. An abbreviation may just have two meanings.
    const isSpeltOut = shared.some((name) => name.length > LONGEST_ABBREVIATION);
    return (
      isPairs && isSpeltOut && (overlap(sharedTests, ourTests) || overlap(sharedTests, theirTests))
    );
  }
  const isHead = [row, ...group.rows].some(({ head }) => head !== undefined && !isOwn(head));
  return sharedTests.size > 0 || isHead || (isPairs && shared.some(hasLetter));
}

function refusal(path: string, row: SynonymRow, group: Group, shared: string): InputError {
  const holds = ({ names }: SynonymRow): boolean =>
    names.map(keyOfName).includes(keyOfName(shared));
  const earlier = group.rows.find(holds) ?? row;
  const nameIn = ({ names }: SynonymRow): string | undefined =>
    names.find((name) => keyOfName(name) !== keyOfName(shared));
  return new InputError(
    `${path}, ${row.place}: "${shared}" is also in ${earlier.place}, which would make one test of "${nameIn(earlier)}" and "${nameIn(row)}". ` +
      "Delete it if it is no test's name, or else give all the names of that test together.",
  );
}

/** Different tests under a key that is no test make it a category. */
function refuseCategory({ place, names, head = "" }: SynonymRow, path: string): void {
  const [first, ...known] = names.filter(isKnown);
  const other = first && known.find((name) => !overlap(testsOf([first]), testsOf([name])));
  if (!other || isKnown(head)) return;
  throw new InputError(
    `${path}, ${place} would make one test of "${first}" and "${other}". Delete it if it is a category, or else make one of them the key.`,
  );
}

/** The rows with their names alone. It refuses those that a shared cell would make one test. */
export function checkSynonymRows(given: readonly SynonymRow[], path: string): SynonymRow[] {
  const rows = dropOtherCells(given).filter(
    ({ names, head = "", isListedUnderHead }) =>
      names.length > 1 && (!isListedUnderHead || names.includes(head.trim())),
  );
  const groups = new Map<string, Group>();
  for (const row of rows) {
    if (row.isListedUnderHead) refuseCategory(row, path);
    const groupOf = (name: string): Group | undefined => groups.get(keyOfName(name));
    const met = [...new Set(row.names.flatMap((name) => groupOf(name) ?? []))];
    for (const group of met) {
      const shared = row.names.filter((name) => groupOf(name) === group);
      if (!isOneTest(row, group, shared)) throw refusal(path, row, group, shared[0] ?? "");
    }
    const [joined = { rows: [], names: new Map() }, ...others]: Group[] = met;
    joined.rows.push(row, ...others.flatMap((group) => group.rows));
    for (const name of [...row.names, ...others.flatMap(({ names }) => [...names.values()])]) {
      joined.names.set(keyOfName(name), name);
      groups.set(keyOfName(name), joined);
    }
  }
  return rows;
}
