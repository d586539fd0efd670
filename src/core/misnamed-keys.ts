import { distance } from "fastest-levenshtein";
import { isRecord, isSameJson } from "./canonical-json.ts";
import type { KeyHooks } from "./eval.ts";
import { isBlank, type Shape } from "./shape.ts";

export interface MisnamedKey {
  readonly key: string;
  readonly meant: string;
}

/** Says why a strategy abstained, and is in no score. */
export const REASON = "reason";

const SHORTEST_WITH_A_SLIP = 4;
const SHORTEST_WITH_TWO_SLIPS = 8;
/** One letter from a field of ours, and far likelier to be the user's own. */
const ORDINARY_WORDS = new Set(["data", "flat", "core", "accent", "except", "analyst"]);
/** `expectedCode` and `unit_text` are the code and the unit. */
const PADDING = /^(expected|correct|true|gold|normali[sz]ed|predicted)|(text|string)$/g;

export function foldKey(key: string): string {
  return key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function isSlipOf(typed: string, field: string): boolean {
  if (typed === `${field}s` || `${typed}s` === field) return true;
  if (field.length < SHORTEST_WITH_A_SLIP - 1 || ORDINARY_WORDS.has(typed)) return false;
  const slips = distance(typed, field);
  const sorted = (word: string): string => [...word].sort().join("");
  if (slips === 2 && sorted(typed) === sorted(field)) return true;
  // Another first letter mostly makes another word: "age" and "page", "mode" and "code".
  if (typed[0] !== field[0] || field.length < SHORTEST_WITH_A_SLIP) return false;
  return slips <= (field.length < SHORTEST_WITH_TWO_SLIPS ? 1 : 2);
}

function guessField({ fields }: Shape, key: string, hooks: KeyHooks): string | undefined {
  const scored = [...fields].filter((field) => !foldKey(field).startsWith(REASON));
  const folded = foldKey(key);
  const spellings = [key, folded.replace(PADDING, "")];
  return (
    scored.find((field) => spellings.some((one) => foldKey(one) === foldKey(field))) ??
    spellings.flatMap((one) => hooks.fieldsMeantBy?.(one) ?? []).find((one) => fields.has(one)) ??
    scored.find((field) => isSlipOf(folded, foldKey(field)))
  );
}

const MOST_KEYS_REMEMBERED = 1000;

interface Guesses {
  readonly by: KeyHooks["fieldsMeantBy"];
  readonly fields: Map<string, string | null>;
}

/** Every row of a dataset has the same few keys, so each is guessed at once. */
const guesses = new WeakMap<Shape, Guesses>();

function guessesFor(shape: Shape, { fieldsMeantBy: by }: KeyHooks): Guesses["fields"] {
  const known = guesses.get(shape);
  if (known && known.by === by && known.fields.size < MOST_KEYS_REMEMBERED) return known.fields;
  const fields = new Map<string, string | null>();
  guesses.set(shape, { by, fields });
  return fields;
}

/** Rows are told by their keys, whatever their list is called. */
function listMeantBy({ rowLists }: Shape, value: unknown): string | undefined {
  const row: unknown = Array.isArray(value) ? value[0] : undefined;
  if (!isRecord(row)) return undefined;
  const keys = Object.keys(row);
  return rowLists.find(([, { fields }]) => keys.filter((key) => fields.has(key)).length > 1)?.[0];
}

/** Beside a field that is filled in, a key is the user's own unless only its spelling differs. */
function standsIn(owner: Record<string, unknown>, key: string, meant: string): boolean {
  if (owner[key] === undefined) return false;
  if (owner[meant] === undefined) return true;
  if (isBlank(owner[key])) return false;
  if (isBlank(owner[meant])) return true;
  return foldKey(key) === foldKey(meant) && !isSameJson(owner[key], owner[meant]);
}

/** Rows mostly have the keys of the row before, and comparing is far quicker than looking up. */
function hasKeys(owner: object, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in owner) if (key !== keys[count++]) return false;
  return count === keys.length;
}

/** The keys of one object, or of the rows of one list, that stand where a field should. */
export function misnamedIn(shape: Shape, value: unknown, hooks: KeyHooks): MisnamedKey[] {
  const guessed = guessesFor(shape, hooks);
  const fieldOf = (key: string): string | null => {
    if (!guessed.has(key)) guessed.set(key, guessField(shape, key, hooks) ?? null);
    return guessed.get(key) ?? null;
  };
  const takesRows = shape.rowLists.length > 0;
  const found = new Map<string, MisnamedKey>();
  let keys: readonly string[] = [];
  let suspects: readonly string[] = [];
  for (const owner of Array.isArray(value) ? value : [value]) {
    if (!isRecord(owner)) continue;
    if (!hasKeys(owner, keys)) {
      keys = Object.keys(owner);
      suspects = keys.filter((key) => !shape.fields.has(key) && (takesRows || fieldOf(key)));
    }
    for (const key of suspects) {
      const meant = fieldOf(key) ?? listMeantBy(shape, owner[key]);
      if (meant && standsIn(owner, key, meant)) found.set(key, { key, meant });
    }
  }
  return [...found.values()];
}

/** At every depth that the shape describes. Plain loops, since each rescoring walks every row. */
export function findMisnamedKeys(shape: Shape, value: unknown, hooks: KeyHooks): MisnamedKey[] {
  const owners: readonly unknown[] = Array.isArray(value) ? value : [value];
  const found = misnamedIn(shape, owners, hooks);
  for (const [field, inner] of shape.nested) {
    const values: unknown[] = [];
    for (const owner of owners) {
      const child = isRecord(owner) ? owner[field] : undefined;
      if (Array.isArray(child)) for (const row of child) values.push(row);
      else if (child) values.push(child);
    }
    if (values.length > 0) found.push(...findMisnamedKeys(inner, values, hooks));
  }
  return found;
}
