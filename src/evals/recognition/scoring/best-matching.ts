import { munkres } from "munkres";
import { groupBy } from "../../../core/group-by.ts";

/** A possible pair, by the indexes of its two rows. */
export interface Edge {
  readonly left: number;
  readonly right: number;
}

interface Preferences<Candidate> {
  /** Whole numbers from 0 to 1000. The total of each is maximised before the next counts. */
  merits(edge: Candidate): readonly number[];
  /** Puts rows in an order that does not depend on the order given, so that ties fall alike. */
  leftKey(index: number): string;
  rightKey(index: number): string;
}

function connectedGroups<Candidate extends Edge>(edges: readonly Candidate[]): Candidate[][] {
  // Left rows are the even nodes and right rows the odd.
  const parents: number[] = [];
  function rootOf(node: number): number {
    let root = node;
    while ((parents[root] ?? root) !== root) root = parents[root] ?? root;
    parents[node] = root;
    return root;
  }
  for (const { left, right } of edges) parents[rootOf(2 * left)] = rootOf(2 * right + 1);
  return [...groupBy(edges, ({ left }) => rootOf(2 * left)).values()];
}

function positions(
  edges: readonly Edge[],
  side: keyof Edge,
  keyOf: (index: number) => string,
): Map<number, number> {
  const indexes = new Set(edges.map((edge) => edge[side]));
  const keyed = [...indexes].map((index) => ({ index, key: keyOf(index) }));
  keyed.sort((a, b) => (a.key === b.key ? a.index - b.index : a.key < b.key ? -1 : 1));
  return new Map(keyed.map(({ index }, position) => [index, position]));
}

function solveGroup<Candidate extends Edge>(
  edges: readonly Candidate[],
  { merits, leftKey, rightKey }: Preferences<Candidate>,
): readonly Candidate[] {
  if (edges.length === 1) return edges;
  const rows = positions(edges, "left", leftKey);
  const columns = positions(edges, "right", rightKey);
  // No total of one merit can reach the radix, so it never outweighs one point of the merit before.
  const radix = BigInt(1000 * Math.min(rows.size, columns.size) + 1);
  const costs = Array.from(rows, () => new Array<bigint>(columns.size).fill(0n));
  const byCell = new Map<number, Candidate>();
  for (const edge of edges) {
    const [row = 0, column = 0] = [rows.get(edge.left), columns.get(edge.right)];
    const weight = merits(edge).reduce((total, merit) => total * radix + BigInt(merit), 0n);
    costs[row]?.fill(-weight, column, column + 1);
    byCell.set(row * columns.size + column, edge);
  }
  return munkres(costs).flatMap(([row, column]) => byCell.get(row * columns.size + column) ?? []);
}

/** The optimal one-to-one choice among the edges. Each edge needs some merit above zero. */
export function bestMatching<Candidate extends Edge>(
  edges: readonly Candidate[],
  preferences: Preferences<Candidate>,
): Candidate[] {
  if (edges.length <= 1) return [...edges];
  const matching: Candidate[] = [];
  for (const group of connectedGroups(edges)) matching.push(...solveGroup(group, preferences));
  return matching;
}
