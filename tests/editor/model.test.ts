import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Label } from "../../src/core/label.ts";
import { mergeLabels } from "../../src/lab/merge-labels.ts";
import { toLabel } from "../../src/ui/editor/model/draft.ts";
import { type EditorState, initialState } from "../../src/ui/editor/model/editor-state.ts";
import { type EditorAction, reduceEditor } from "../../src/ui/editor/model/reduce-editor.ts";
import { SMALL_ROWS } from "../support/small-report.ts";

const [sodium, potassium, glucose] = SMALL_ROWS as [any, any, any];
const labelOf = (parameters: object[], metadata = {}): Label => ({
  expectedOutput: { parameters },
  metadata,
});
const rowsOf = (label: Label): any[] => (label.expectedOutput as any).parameters;
const rowsIn = (state: EditorState) => rowsOf(toLabel(state.draft));
const edited = (label: Label, ...actions: EditorAction[]) =>
  actions.reduce(reduceEditor, initialState(label));
const merge = (base: Label, mine: Label, theirs: Label) =>
  mergeLabels({ base, mine, theirs }, () => "mine");

describe("the editor", () => {
  test("marks one area to keep without touching the truth, and removes it without a trace", () => {
    const label = labelOf([sodium]);
    const marked = edited(
      label,
      { type: "toggle-marking" },
      { type: "press", page: 2, from: { x: 0.1, y: 0.2 }, target: { kind: "paper" } },
      { type: "drag", to: { x: 0.9, y: 0.3 } },
      { type: "release" },
    );
    const keepAreas = [{ page: 2, x: 0.1, y: 0.2, width: 0.8, height: 0.1 }];
    expect(toLabel(marked.draft)).toEqual(labelOf([sodium], { keepAreas }));
    expect(marked.isMarking).toBeFalsy();
    expect(toLabel(reduceEditor(marked, { type: "remove-area", index: 0 }).draft)).toEqual(label);
  });

  test("keeps the selected row and the open step when a save arrives, and undoes only its own", () => {
    const state = edited(
      labelOf([sodium, potassium]),
      { type: "select", id: 1 },
      { type: "edit", id: 1, changes: { value: "5" } },
      { type: "arrive", label: labelOf([glucose, { ...potassium, value: "5", flag: "H" }]) },
      { type: "edit", id: 1, changes: { value: "5.8" } },
    );
    expect(state.selection).toEqual([1]);
    expect(rowsIn(state)).toEqual([glucose, { ...potassium, value: "5.8", flag: "H" }]);
    const undone = reduceEditor(state, { type: "undo" });
    expect(rowsIn(undone)).toEqual([glucose, { ...potassium, flag: "H" }]);
    expect(undone.past).toEqual([]);
    expect(rowsIn(reduceEditor(undone, { type: "redo" }))).toEqual(rowsIn(state));
  });

  test("leaves no cursor in another row that arrives in the place of the selected one", () => {
    const selectionAfter = (row: object, value = "9") =>
      edited(
        labelOf([sodium, { name: "Iron", value }]),
        { type: "select", id: 1 },
        { type: "arrive", label: labelOf([sodium, row]) },
      ).selection;
    expect(selectionAfter({ name: "Ferritin", value: "77" })).toEqual([]);
    expect(selectionAfter({ name: "Ferritin", value: "77" }, "")).toEqual([]);
    expect(selectionAfter({ name: "Serum iron", value: "9" })).toEqual([1]);
  });

  test("does not merge the results of two days into one", () => {
    const rows = ["2009-06-19", "2009-10-03"].map((date) => ({ ...sodium, date }));
    expect(rowsIn(edited(labelOf(rows), { type: "select", id: 0 }, { type: "merge" }))).toEqual(
      rows,
    );
  });

  test("keeps a box located when it is merged or split", () => {
    const rows = [sodium, potassium].map(({ page: _, bbox, ...row }) => ({
      ...row,
      bbox: { ...bbox, locatedOnPage: 2 },
    }));
    const marksAfter = (action: EditorAction) =>
      rowsIn(edited(labelOf(rows), { type: "select", id: 0 }, action)).map(
        ({ bbox }) => bbox.locatedOnPage,
      );
    expect(marksAfter({ type: "merge" })).toEqual([2]);
    expect(marksAfter({ type: "split", direction: "top-bottom" })).toEqual([2, 2, 2]);
  });

  test("gives a date to all selected rows, and a value to one", () => {
    const state = edited(
      labelOf([sodium, potassium, glucose]),
      { type: "select", id: 0 },
      { type: "select", id: 2, toggle: true },
      { type: "edit", id: 2, changes: { date: "2010-11-10" } },
      { type: "edit", id: 2, changes: { value: "1" } },
    );
    expect(rowsIn(state)).toEqual([
      { ...sodium, date: "2010-11-10" },
      potassium,
      { ...glucose, date: "2010-11-10", value: "1" },
    ]);
  });

  test("reads both halves of a split, each with the date of its column", () => {
    const split = edited(
      labelOf([{ ...sodium, date: "2010-11-10" }]),
      { type: "select", id: 0 },
      { type: "split", direction: "left-right" },
    );
    const readings = [
      { name: "Sodium", value: "138", date: "2009-01-05" },
      { name: "Sodium", value: "140" },
    ];
    const read = split.draft.items.reduce(
      (state, { id, fields }, index) =>
        reduceEditor(state, { type: "fill", id, box: fields.bbox!, row: readings[index]! }),
      split,
    );
    expect(rowsIn(read)).toMatchObject([readings[0], { value: "140", date: "2010-11-10" }]);
  });
});

describe("a merge", () => {
  test("never carries an edit over to a row that took the place of a deleted one", () => {
    const shared = { unit: "mmol/l", page: 1, date: "2020-01-01", specimen: "serum" };
    const [first, second, third] = ["A", "B", "C"].map((name) => ({
      name,
      value: name,
      ...shared,
    }));
    const { label, clashes } = merge(
      labelOf([first!, second!]),
      labelOf([first!, third!]),
      labelOf([first!, { ...second, flag: "H" }]),
    );
    expect(rowsOf(label)).toEqual([first, third]);
    expect(clashes).toMatchObject([{ field: undefined, mine: third, theirs: { flag: "H" } }]);
  });

  test("makes one row of a row that both added, and keeps the tags of both", () => {
    const { label, clashes } = merge(
      labelOf([sodium], { tags: ["a", "b"] }),
      labelOf([sodium, potassium], { tags: ["a", "mine"] }),
      labelOf([sodium, { ...potassium, value: "5.8" }], { tags: ["a", "b", "theirs"] }),
    );
    expect(label).toEqual(labelOf([sodium, potassium], { tags: ["a", "theirs", "mine"] }));
    expect(clashes).toMatchObject([{ field: "value", mine: "5.3", theirs: "5.8" }]);
  });

  test.each([
    ["name", "Protein", "Glucose"],
    ["date", "2009-06-19", "2009-10-03"],
    ["specimen", "serum", "urine"],
  ])("keeps both of two added rows that differ only in their %s", (field, ...texts) => {
    const [mine, theirs] = texts.map((text) => ({ ...potassium, [field]: text }));
    expect(merge(labelOf([sodium]), labelOf([sodium, mine]), labelOf([sodium, theirs]))).toEqual({
      label: labelOf([sodium, mine, theirs]),
      clashes: [],
    });
  });

  test("does not leave a label verified that each side has half emptied", () => {
    const { label } = merge(labelOf([sodium, potassium]), labelOf([sodium]), labelOf([potassium]));
    expect(label).toEqual(labelOf([], { status: "draft" }));
  });

  test("keeps each row tied to its fact when both sides delete others", () => {
    const base: Label = {
      expectedOutput: {
        parameters: SMALL_ROWS.map((row, fact) => ({ ...row, fact })),
        facts: SMALL_ROWS.map((row) => ({ kind: "result", text: row.name, ...row })),
      },
      metadata: {},
    };
    const without = (id: number) =>
      toLabel(edited(base, { type: "select", id }, { type: "delete" }).draft);
    const { label, clashes } = merge(base, without(0), without(2));
    const { parameters, facts } = label.expectedOutput as any;
    expect(clashes).toEqual([]);
    expect(parameters.map((row: any) => [row.name, facts[row.fact].text])).toEqual(
      ["Potassium", "Creatinine", "Ferritin"].map((name) => [name, name]),
    );
  });
});

describe("any edits in two tabs, merged", () => {
  const FIELDS = ["name", "value", "unit", "range", "flag"];
  // Names, units and dates repeat, as in a cumulative report.
  const bases = fc
    .array(fc.record({ isCumulative: fc.boolean(), hasBox: fc.boolean() }), {
      minLength: 1,
      maxLength: 6,
    })
    .map((kinds) =>
      labelOf(
        kinds.map(({ isCumulative, hasBox }, index) => ({
          name: isCumulative ? "Sodium" : `Test ${index}`,
          value: `${index}.5`,
          unit: "mmol/l",
          range: "1 - 9",
          page: 1,
          date: isCumulative ? `2020-01-0${index + 1}` : "2020-01-01",
          ...(hasBox && { bbox: { x: 0.1, y: index / 10, width: 0.8, height: 0.02 } }),
        })),
      ),
    );
  const edits = fc.array(
    fc.record({
      kind: fc.constantFrom("type", "type", "type", "add", "delete", "nudge", "merge", "undo"),
      row: fc.nat(),
      field: fc.constantFrom(...FIELDS),
    }),
    { maxLength: 8 },
  );

  /** Every text that a tab types is unique, so that it can be looked for afterwards. */
  function work(base: Label, tab: string, steps: { kind: string; row: number; field: string }[]) {
    return steps.reduce((state, { kind, row, field }, index) => {
      const id = state.draft.items[row % state.draft.items.length]?.id ?? -1;
      const text = `<${tab}${index}>`;
      const actions: Record<string, EditorAction[]> = {
        type: [{ type: "edit", id, changes: { [field]: text } }],
        add: [
          { type: "add-row", page: 1 },
          { type: "edit", id: state.nextId, changes: { name: text } },
        ],
        delete: [{ type: "delete" }],
        nudge: [{ type: "nudge", by: { x: 0.01, y: 0 } }],
        merge: [{ type: "merge" }],
        undo: [{ type: "undo" }],
      };
      return [{ type: "select", id } as const, ...actions[kind]!].reduce(reduceEditor, state);
    }, initialState(base));
  }

  const typedIn = (value: unknown): string[] => JSON.stringify(value).match(/<\w+>/g) ?? [];

  test("lose neither side: what was typed is kept, or stands in a clash", () => {
    fc.assert(
      fc.property(bases, edits, edits, (base, mySteps, theirSteps) => {
        const mine = toLabel(work(base, "mine", mySteps).draft);
        const theirs = toLabel(work(base, "theirs", theirSteps).draft);
        for (const [side, chosen, other] of [
          ["mine", mine, theirs],
          ["theirs", theirs, mine],
        ] as const) {
          const { label, clashes } = mergeLabels({ base, mine, theirs }, () => side);
          expect(typedIn(label)).toEqual(expect.arrayContaining(typedIn(chosen)));
          expect(typedIn([label, clashes])).toEqual(expect.arrayContaining(typedIn(other)));
          expect(new Set(typedIn(label)).size).toBe(typedIn(label).length);
        }
      }),
      { seed: 12, numRuns: 1000 },
    );
  });

  test("put each change on the row that it was made to, unless they ask", () => {
    let unasked = 0;
    // Two rows that were joined are no longer either, so no answer could be called the right one.
    const unjoined = edits.map((steps) => steps.filter(({ kind }) => kind !== "merge"));
    fc.assert(
      fc.property(bases, unjoined, unjoined, (base, mySteps, theirSteps) => {
        const [mine, theirs] = [
          work(base, "mine", mySteps),
          work(base, "theirs", theirSteps),
        ] as const;
        const { label, clashes } = merge(base, toLabel(mine.draft), toLabel(theirs.draft));
        if (clashes.length > 0) return;
        unasked++;
        // The editors' ids say what the merge has to work out from the rows alone.
        const rows = rowsOf(base);
        const kept = rows.flatMap((row, id) => {
          const sides = [mine, theirs].map(
            ({ draft }) => draft.items.find((item) => item.id === id)?.fields,
          );
          if (sides.includes(undefined)) return [];
          const changes = sides.flatMap((fields) =>
            Object.entries(fields!).filter(
              ([key, value]) => JSON.stringify(value) !== JSON.stringify(row[key]),
            ),
          );
          return [{ ...row, ...Object.fromEntries(changes) }];
        });
        const added = [mine, theirs].flatMap(({ draft }) =>
          draft.items.filter(({ id }) => id >= rows.length).map(({ fields }) => fields),
        );
        const named = (all: any[]) => all.filter(({ name }) => name !== "");
        expect(named(rowsOf(label))).toEqual(expect.arrayContaining(named([...kept, ...added])));
        expect(named(rowsOf(label))).toHaveLength(named([...kept, ...added]).length);
      }),
      { seed: 12, numRuns: 1000 },
    );
    expect(unasked).toBeGreaterThan(400);
  });

  test("never ask when the tabs typed in different rows", () => {
    fc.assert(
      fc.property(bases, edits, edits, (base, ...steps) => {
        const { length } = rowsOf(base);
        const [mine, theirs] = steps.map((ofTab, tab) => {
          const own = ofTab
            .filter(({ row }) => (row % length) % 2 === tab)
            .map((step) => ({ ...step, kind: "type" }));
          return toLabel(work(base, `tab${tab}`, own).draft);
        });
        expect(merge(base, mine!, theirs!).clashes).toEqual([]);
      }),
      { seed: 12, numRuns: 500 },
    );
  });
});
