import { mergeLabels } from "../../../lab/merge-labels.ts";
import type { Label } from "../../../store/truth-file.ts";
import { type Draft, type Item, toDraft, toLabel } from "./draft.ts";
import { type Gesture, IDLE } from "./gesture.ts";
import { redraft } from "./redraft.ts";

const MOST_UNDO_STEPS = 500;

interface Snapshot {
  readonly draft: Draft;
  /** Item ids. The last is the current one. */
  readonly selection: readonly number[];
}

/** A change that someone else made. */
interface Arrival {
  readonly base: Label;
  readonly theirs: Label;
}

interface Step extends Snapshot {
  /** Since this step. They are merged in only when it is wanted, which few steps ever are. */
  readonly arrivals?: readonly Arrival[];
}

export interface EditorState extends Snapshot {
  readonly gesture: Gesture;
  /** The next box that is drawn is an area to keep, and no row. Any edit ends that. */
  readonly isMarking?: boolean;
  readonly past: readonly Step[];
  readonly future: readonly Step[];
  /** Names the last undo step while more can join it, as the next letter typed in a cell does. */
  readonly openStep: string | undefined;
  readonly nextId: number;
}

export function initialState(label: Label): EditorState {
  const draft = toDraft(label);
  return {
    draft,
    selection: [],
    gesture: IDLE,
    past: [],
    future: [],
    openStep: undefined,
    nextId: draft.items.length,
  };
}

export function currentItem({ draft, selection }: Snapshot): Item | undefined {
  return draft.items.find(({ id }) => id === selection.at(-1));
}

export function selectedItems({ draft, selection }: Snapshot): Item[] {
  return draft.items.filter(({ id }) => selection.includes(id));
}

export function select(state: EditorState, selection: readonly number[]): EditorState {
  return { ...state, selection, openStep: undefined };
}

function nextIdAfter({ items }: Draft, least: number): number {
  return items.reduce((next, { id }) => Math.max(next, id + 1), least);
}

/** The same editor on another version of the label, with the same rows selected. */
export function withLabel(state: EditorState, label: Label): EditorState {
  const draft = redraft(state.draft, label, state.nextId);
  const selection = state.selection.filter((id) => draft.items.some((item) => item.id === id));
  return { ...state, draft, selection, nextId: nextIdAfter(draft, state.nextId) };
}

/** Shows what someone else has changed. It is no step, and no undo or redo takes it back. */
export function arrive(state: EditorState, theirs: Label): EditorState {
  const arrival = { base: toLabel(state.draft), theirs };
  const noted = (step: Step): Step => ({ ...step, arrivals: [...(step.arrivals ?? []), arrival] });
  return {
    ...withLabel(state, theirs),
    past: state.past.map(noted),
    future: state.future.map(noted),
  };
}

interface CommitOptions {
  readonly selection?: readonly number[];
  readonly step?: string | undefined;
}

/** Every edit goes through here, and becomes an undo step or joins the open one of its name. */
export function commit(
  state: EditorState,
  change: Partial<Draft>,
  { selection = state.selection, step }: CommitOptions = {},
): EditorState {
  const draft = { ...state.draft, ...change };
  const joins = step !== undefined && step === state.openStep;
  const before = { draft: state.draft, selection: state.selection };
  return {
    draft,
    selection,
    gesture: IDLE,
    past: joins ? state.past : [...state.past.slice(1 - MOST_UNDO_STEPS), before],
    future: [],
    openStep: step,
    nextId: nextIdAfter(draft, state.nextId),
  };
}

export function travel(state: EditorState, to: "past" | "future"): EditorState {
  const step = state[to].at(-1);
  if (!step) return state;
  const { draft, selection, arrivals = [] } = step;
  const other = to === "past" ? "future" : "past";
  const then: EditorState = {
    ...state,
    draft,
    selection,
    [to]: state[to].slice(0, -1),
    [other]: [...state[other], { draft: state.draft, selection: state.selection }],
    gesture: IDLE,
    openStep: undefined,
  };
  if (arrivals.length === 0) return then;
  const label = arrivals.reduce(
    (mine, arrival) => mergeLabels({ ...arrival, mine }, () => "theirs").label,
    toLabel(draft),
  );
  return withLabel(then, label);
}
