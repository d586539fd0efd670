import { alignRows, isRowList, type Row } from "../core/align-rows.ts";
import { isRecord } from "../core/canonical-json.ts";
import { asDraft, isVerified, type Label } from "../core/label.ts";
import { type Clash, mergeJson, type Side, type Versions } from "../core/merge-json.ts";
import { lacksRows } from "./label-faults.ts";

export interface Merge {
  readonly label: Label;
  readonly clashes: readonly Clash[];
}

/** Metadata that is a set of words, to which both sides can add. */
const SETS = ["tags", "confirmedLabels"];

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function mergeSet(base: unknown, mine: unknown, theirs: unknown): unknown[] {
  const [old, ...sides] = [listOf(base), listOf(theirs), listOf(mine)];
  return [...new Set(sides.flat())].filter(
    (word) => !old.includes(word) || sides.every((side) => side.includes(word)),
  );
}

function factsIn({
  expectedOutput: output,
}: Label): { rows: readonly Row[]; facts: readonly Row[] } | undefined {
  if (!isRecord(output) || !isRowList(output.parameters) || !isRowList(output.facts))
    return undefined;
  return { rows: output.parameters, facts: output.facts };
}

function withLists(label: Label, parameters: readonly Row[], facts: readonly Row[]): Label {
  return { ...label, expectedOutput: { ...(label.expectedOutput as Row), parameters, facts } };
}

/** A row names its fact by position, which either side may have shifted. A key survives a merge. */
function withKeyedFacts(label: Label, base: Label): Label {
  const lists = factsIn(label);
  if (!lists) return label;
  const keys = lists.facts.map((fact) => JSON.stringify(fact));
  for (const [old, now] of alignRows(factsIn(base)?.facts ?? [], lists.facts).entries()) {
    if (now) keys[now.index] = String(old);
  }
  return withLists(
    label,
    lists.rows.map((row) =>
      typeof row.fact === "number" ? { ...row, fact: keys[row.fact] } : row,
    ),
    lists.facts.map((fact, index) => ({ ...fact, fact: keys[index] })),
  );
}

function withNumberedFacts(label: Label): Label {
  const lists = factsIn(label);
  if (!lists) return label;
  const positions = new Map(lists.facts.map(({ fact }, index) => [fact, index]));
  return withLists(
    label,
    lists.rows.map((row) => ("fact" in row ? { ...row, fact: positions.get(row.fact) } : row)),
    lists.facts.map(({ fact: _, ...fields }) => fields),
  );
}

/** The label with the changes of both sides. Each clash goes to the side that `choose` names. */
export function mergeLabels(
  { base, mine, theirs }: Versions<Label>,
  choose: (clash: Clash) => Side,
): Merge {
  const clashes: Clash[] = [];
  const keyed = {
    base: withKeyedFacts(base, base),
    mine: withKeyedFacts(mine, base),
    theirs: withKeyedFacts(theirs, base),
  };
  const merged = mergeJson(keyed, (clash) => {
    const set = SETS.find((key) => clash.id === `/metadata/${key}`);
    if (set) return mergeSet(base.metadata[set], clash.mine, clash.theirs);
    if (clash.field === "fact") return clash.mine;
    clashes.push(clash);
    return clash[choose(clash)];
  }) as Label;
  const label = withNumberedFacts(merged);
  // Each side may have removed the rows that the other kept, and then nobody vouched for none.
  const isEmptiedUnseen = lacksRows(label) && !lacksRows(mine) && !lacksRows(theirs);
  return { label: isEmptiedUnseen && isVerified(label) ? asDraft(label) : label, clashes };
}
