const NONE = -1;

/** The cells of one row that are still in question, and what each is worth. */
export interface Cells {
  columns: Uint16Array;
  readonly weights: Uint16Array;
}

/**
 * The heaviest way to give each row a column of its own, by the primal-dual method. A row's and a
 * column's price add up to at least their cell's weight, and only a *tight* cell, where they add up
 * to exactly that, is ever chosen. Each round matches all that the tight cells allow, so the ties
 * that slow the Hungarian method down make this one quick.
 */
export class Assignment {
  readonly columnOf: Int32Array;
  readonly #rows: readonly Cells[];
  readonly #rowOf: Int32Array;
  readonly #rowPrices: Float64Array;
  /** Less the column's bonus. */
  readonly #columnPrices: Float64Array;
  readonly #bonuses: Float64Array;

  /** There must be a way to give every row a column. A column's bonus adds to each of its cells. */
  constructor(rows: readonly Cells[], bonuses: Float64Array) {
    this.#rows = rows;
    this.#bonuses = bonuses;
    this.columnOf = new Int32Array(rows.length).fill(NONE);
    this.#rowOf = new Int32Array(bonuses.length).fill(NONE);
    this.#columnPrices = bonuses.map((bonus) => 0 - bonus);
    this.#rowPrices = new Float64Array(rows.length);
    for (const [row, { columns, weights }] of rows.entries()) {
      let most = 0;
      for (let cell = 0; cell < columns.length; cell++)
        most = Math.max(most, (weights[cell] ?? 0) + (bonuses[columns[cell] ?? 0] ?? 0));
      this.#rowPrices[row] = most;
    }
    for (let free = this.#match([...rows.keys()]); free.length > 0; free = this.#match(free))
      this.#reprice(free);
  }

  /** The heaviest assignments are those that use only tight cells and fill every such column. */
  isNeeded(column: number): boolean {
    return (this.#columnPrices[column] ?? 0) + (this.#bonuses[column] ?? 0) > 0;
  }

  dropLooseCells(): void {
    for (const [row, cells] of this.#rows.entries()) {
      const { columns, weights } = cells;
      const [price, prices] = [this.#rowPrices[row] ?? 0, this.#columnPrices];
      let kept = 0;
      for (let cell = 0; cell < columns.length; cell++) {
        const column = columns[cell] ?? 0;
        if (price + (prices[column] ?? 0) === weights[cell]) columns[kept++] = column;
      }
      if (kept < columns.length) cells.columns = columns.subarray(0, kept);
    }
  }

  /** The row's next tight cell, from `start`, whose column has `wanted` in `marks`. */
  #nextTight(row: number, start: number, marks: Int32Array, wanted: number): number {
    const cells = this.#rows[row];
    if (!cells) return NONE;
    const { columns, weights } = cells;
    const price = this.#rowPrices[row] ?? 0;
    const prices = this.#columnPrices;
    for (let cell = start; cell < columns.length; cell++) {
      const column = columns[cell] ?? 0;
      if (marks[column] === wanted && price + (prices[column] ?? 0) === weights[cell]) return cell;
    }
    return NONE;
  }

  /** Matches as many of the free rows as the tight cells allow, and gives back the others. */
  #match(rows: readonly number[]): readonly number[] {
    const visited = new Int32Array(this.#rowOf.length);
    // A column that is taken stays so, so a row that has found no free one need not look again.
    const hasLooked = new Uint8Array(this.#rows.length);
    let free = rows;
    for (let before = 0; free.length > 0 && free.length !== before; visited.fill(0)) {
      before = free.length;
      free = free.filter((row) => !this.#augment(row, visited, hasLooked));
    }
    return free;
  }

  /** Depth first, on a stack of its own, since a path may pass through thousands of rows. */
  #augment(start: number, visited: Int32Array, hasLooked: Uint8Array): boolean {
    const path = [{ row: start, cell: NONE }];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { row } = step;
      const free = hasLooked[row] ? NONE : this.#nextTight(row, 0, this.#rowOf, NONE);
      if (free !== NONE) {
        step.cell = free;
        for (const { row: moved, cell } of path) {
          const column = this.#rows[moved]?.columns[cell] ?? 0;
          this.columnOf[moved] = column;
          this.#rowOf[column] = moved;
        }
        return true;
      }
      hasLooked[row] = 1;
      step.cell = this.#nextTight(row, step.cell + 1, visited, 0);
      const column = this.#rows[row]?.columns[step.cell];
      if (column === undefined) {
        path.pop();
        continue;
      }
      visited[column] = 1;
      path.push({ row: this.#rowOf[column] ?? 0, cell: NONE });
    }
    return false;
  }

  /** Shifts the prices until a path of tight cells leads from a free row to a free column. */
  #reprice(free: readonly number[]): void {
    const distances = new Float64Array(this.#rowOf.length).fill(Number.POSITIVE_INFINITY);
    const reached = new Map<number, number>();
    let waiting = [...this.#rowOf.keys()];
    let distance = 0;
    for (let rows = free; !rows.includes(NONE); ) {
      for (const row of rows) {
        reached.set(row, distance);
        this.#relax(row, distance, distances);
      }
      const nearest = waiting.reduce(
        (least, column) => Math.min(least, distances[column] ?? least),
        Number.POSITIVE_INFINITY,
      );
      rows = waiting
        .filter((column) => distances[column] === nearest)
        .map((column) => this.#rowOf[column] ?? NONE);
      waiting = waiting.filter((column) => distances[column] !== nearest);
      distance = nearest;
    }
    for (const [row, own] of reached) {
      this.#rowPrices[row] = (this.#rowPrices[row] ?? 0) - (distance - own);
      const column = this.columnOf[row] ?? NONE;
      if (column !== NONE)
        this.#columnPrices[column] = (this.#columnPrices[column] ?? 0) + (distance - own);
    }
  }

  #relax(row: number, distance: number, distances: Float64Array): void {
    const cells = this.#rows[row];
    if (!cells) return;
    const { columns, weights } = cells;
    const start = distance + (this.#rowPrices[row] ?? 0);
    const prices = this.#columnPrices;
    for (let cell = 0; cell < columns.length; cell++) {
      const column = columns[cell] ?? 0;
      const through = start + (prices[column] ?? 0) - (weights[cell] ?? 0);
      if (through < (distances[column] ?? 0)) distances[column] = through;
    }
  }
}
