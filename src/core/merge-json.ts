import { alignRows, areTwins, isRowList, type Row } from "./align-rows.ts";
import { isRecord, isSameJson } from "./canonical-json.ts";

export type Side = "mine" | "theirs";

/** Two versions, and the one that both were made from. */
export type Versions<Value> = Readonly<Record<"base" | Side, Value>>;

/** Something that each side changed in another way. Undefined stands for a removal. */
export interface Clash extends Readonly<Record<Side, unknown>> {
  /** The same for as long as the base is. */
  readonly id: string;
  readonly row: Row | undefined;
  /** Undefined when it is about the whole row. */
  readonly field: string | undefined;
}

export type Settle = (clash: Clash) => unknown;

type Place = Pick<Clash, "id" | "row" | "field">;

/** A row of the merged list, with where each side has it. */
interface Entry {
  readonly row: unknown;
  readonly mine: number | undefined;
}

/** Undefined when both sides changed it, each in its own way. */
function undisputed<Value>({ base, mine, theirs }: Versions<Value>): [Value] | undefined {
  if (isSameJson(theirs, base) || isSameJson(theirs, mine)) return [mine];
  return isSameJson(mine, base) ? [theirs] : undefined;
}

function mergeWhole(versions: Versions<unknown>, place: Place, settle: Settle): unknown {
  const { mine, theirs } = versions;
  return (undisputed(versions) ?? [settle({ ...place, mine, theirs })])[0];
}

function mergeFields({ base, mine, theirs }: Versions<Row>, place: Place, settle: Settle): Row {
  // A row's fields are not taken apart: half of one box and half of another is nobody's box.
  const merge = place.row ? mergeWhole : mergeValue;
  const fields = Object.keys({ ...theirs, ...mine }).map((field) => {
    const versions = { base: base[field], mine: mine[field], theirs: theirs[field] };
    return [field, merge(versions, { ...place, id: `${place.id}/${field}`, field }, settle)];
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** In their order. What only my side has follows the row that it follows there. */
function inOrder(ofTheirs: readonly Entry[], onlyMine: readonly Entry[]): unknown[] {
  const entries = [...ofTheirs];
  for (const entry of onlyMine.toSorted((a, b) => Number(a.mine) - Number(b.mine))) {
    const above = entries.findLastIndex(({ mine }) => Number(mine) < Number(entry.mine));
    entries.splice(above + 1, 0, entry);
  }
  return entries.map(({ row }) => row).filter((row) => row !== undefined);
}

function mergeRows(lists: Versions<readonly Row[]>, { id }: Place, settle: Settle): unknown[] {
  const [inMine, inTheirs] = [
    alignRows(lists.base, lists.mine),
    alignRows(lists.base, lists.theirs),
  ];
  const ofTheirs: Entry[] = lists.theirs.map((row) => ({ row, mine: undefined }));
  const onlyMine: Entry[] = [];
  const [addedByMe, addedByThem] = [new Map(lists.mine.entries()), new Map(lists.theirs.entries())];

  for (const [index, base] of lists.base.entries()) {
    const [myPlace, theirPlace] = [inMine[index], inTheirs[index]];
    const mine = myPlace && lists.mine[myPlace.index];
    const theirs = theirPlace && lists.theirs[theirPlace.index];
    const place = { id: `${id}/${index}`, row: base, field: undefined };
    const row =
      mine && theirs && myPlace.isSure && theirPlace.isSure
        ? (undisputed({ base, mine, theirs })?.[0] ??
          mergeFields({ base, mine, theirs }, place, settle))
        : mergeWhole({ base, mine, theirs }, place, settle);
    if (theirPlace) ofTheirs[theirPlace.index] = { row, mine: myPlace?.index };
    else if (myPlace) onlyMine.push({ row, mine: myPlace.index });
    addedByMe.delete(myPlace?.index ?? -1);
    addedByThem.delete(theirPlace?.index ?? -1);
  }

  for (const [index, mine] of addedByMe) {
    const twin = [...addedByThem].find(([, theirs]) => areTwins(mine, theirs, lists.theirs));
    if (!twin) {
      onlyMine.push({ row: mine, mine: index });
      continue;
    }
    const [at, theirs] = twin;
    const place = { id: `${id}/new-${at}`, row: theirs, field: undefined };
    ofTheirs[at] = { row: mergeFields({ base: {}, mine, theirs }, place, settle), mine: index };
    addedByThem.delete(at);
  }
  return inOrder(ofTheirs, onlyMine);
}

function mergeValue(versions: Versions<unknown>, place: Place, settle: Settle): unknown {
  const agreed = undisputed(versions);
  if (agreed) return agreed[0];
  const { base, mine, theirs } = versions;
  if (isRecord(mine) && isRecord(theirs)) {
    return mergeFields({ base: isRecord(base) ? base : {}, mine, theirs }, place, settle);
  }
  if (isRowList(mine) && isRowList(theirs)) {
    return mergeRows({ base: isRowList(base) ? base : [], mine, theirs }, place, settle);
  }
  return settle({ ...place, mine, theirs });
}

/** Keeps the changes of both sides, by row and field. `settle` gives the value for each clash. */
export function mergeJson(versions: Versions<unknown>, settle: Settle): unknown {
  return mergeValue(versions, { id: "", row: undefined, field: undefined }, settle);
}
