import { itemsToMerge } from "./box-edits.ts";
import { currentItem, type EditorState, selectedItems } from "./editor-state.ts";
import type { Dispatch, EditorAction } from "./reduce-editor.ts";

/** What a command may use beyond the reducer. */
export interface CommandContext {
  readonly state: EditorState;
  readonly dispatch: Dispatch;
  readonly pageInView: number;
  /** Whether what is said about the document is saved from here. */
  readonly describesDocument?: boolean;
  /** Puts the cursor in a field of the current row. By default, its first. */
  editCurrent(field?: string): void;
  /** 0 fits the page's width. */
  zoomBy(steps: number): void;
  showHelp(): void;
  /** Offered only where the page has them. */
  readonly verify?: (() => void) | undefined;
  readonly goToDocument?: ((by: 1 | -1) => void) | undefined;
}

export interface Command {
  readonly label: string;
  readonly group: "Move around" | "Rows" | "Boxes" | "Document";
  /** As `shortcutOf` names them. */
  readonly keys: readonly string[];
  /** Its text in the toolbar, if it has a button there. */
  readonly button?: string;
  readonly worksWhileTyping?: boolean;
  /** It vouches for something, which a key that is held down must not do unseen. */
  readonly needsOwnPress?: boolean;
  /** A double click on its button means it twice. Otherwise the second would hit the next row. */
  readonly repeats?: boolean;
  isAvailable?(context: CommandContext): boolean;
  /** For a command that is switched on and off. */
  isPressed?(context: CommandContext): boolean;
  run(context: CommandContext, key: string): void;
}

const NUDGE = 0.002;

function send(action: EditorAction): Command["run"] {
  return ({ dispatch }) => dispatch(action);
}

function byArrow(type: "nudge" | "stretch"): Command["run"] {
  return ({ dispatch }, key) => {
    const along = (less: string, more: string): number =>
      NUDGE * (Number(key.endsWith(more)) - Number(key.endsWith(less)));
    dispatch({ type, by: { x: along("Left", "Right"), y: along("Up", "Down") } });
  };
}

function arrows(modifiers: string): string[] {
  return ["Up", "Down", "Left", "Right"].map((arrow) => `${modifiers}+${arrow}`);
}

const hasSelection = ({ state }: CommandContext): boolean => state.selection.length > 0;
const hasBox = ({ state }: CommandContext): boolean =>
  selectedItems(state).some(({ fields }) => fields.bbox);
const canSplit = ({ state }: CommandContext): boolean => Boolean(currentItem(state)?.fields.bbox);

function editField(field: string, key: string): Command {
  return {
    group: "Rows",
    label: `Edit the ${field} of the selected`,
    keys: [key],
    isAvailable: hasSelection,
    run: ({ editCurrent }) => editCurrent(field),
  };
}

/** The toolbar, the hotkeys and the help sheet are all made from this table. */
export const COMMANDS: readonly Command[] = [
  {
    group: "Move around",
    label: "Next row",
    keys: ["Down", "Right"],
    run: send({ type: "step", by: 1 }),
  },
  {
    group: "Move around",
    label: "Previous row",
    keys: ["Up", "Left"],
    run: send({ type: "step", by: -1 }),
  },
  {
    group: "Move around",
    label: "Select more rows",
    keys: ["Shift+Up", "Shift+Down"],
    run: ({ dispatch }, key) =>
      dispatch({ type: "step", by: key.endsWith("Up") ? -1 : 1, extend: true }),
  },
  {
    group: "Move around",
    label: "Select all rows",
    keys: ["Ctrl+A"],
    run: send({ type: "select-all" }),
  },
  {
    group: "Move around",
    label: "Cancel the drag, or select nothing",
    keys: ["Escape"],
    run: send({ type: "cancel" }),
  },
  {
    group: "Boxes",
    label: "New box",
    keys: ["N"],
    button: "New box",
    run: ({ dispatch, pageInView }) => dispatch({ type: "place-box", page: pageInView }),
  },
  {
    group: "Rows",
    label: "New row without a box",
    keys: ["R"],
    button: "New row",
    run: ({ dispatch, pageInView }) => dispatch({ type: "add-row", page: pageInView }),
  },
  {
    group: "Rows",
    label: "Edit the row",
    keys: ["Enter"],
    isAvailable: hasSelection,
    run: ({ editCurrent }) => editCurrent(),
  },
  editField("date", "D"),
  editField("page", "P"),
  editField("specimen", "E"),
  {
    group: "Rows",
    label: "Accept and advance",
    keys: ["A"],
    needsOwnPress: true,
    button: "Accept",
    run: send({ type: "accept" }),
  },
  {
    group: "Boxes",
    label: "Merge the selected, or with the next",
    keys: ["M"],
    button: "Merge",
    isAvailable: ({ state }) => itemsToMerge(state).length > 0,
    run: send({ type: "merge" }),
  },
  {
    group: "Boxes",
    label: "Split into top and bottom",
    keys: ["S"],
    button: "Split",
    isAvailable: canSplit,
    run: send({ type: "split", direction: "top-bottom" }),
  },
  {
    group: "Boxes",
    label: "Split into left and right",
    keys: ["Shift+S"],
    isAvailable: canSplit,
    run: send({ type: "split", direction: "left-right" }),
  },
  {
    group: "Boxes",
    label: "Move the box",
    keys: arrows("Alt"),
    isAvailable: hasBox,
    run: byArrow("nudge"),
  },
  {
    group: "Boxes",
    label: "Resize the box",
    keys: arrows("Alt+Shift"),
    isAvailable: hasBox,
    run: byArrow("stretch"),
  },
  {
    group: "Rows",
    label: "Fill the row from the text under its box",
    keys: ["F"],
    button: "Read",
    isAvailable: hasBox,
    run: send({ type: "read-again" }),
  },
  {
    group: "Rows",
    label: "Delete the row and its box",
    keys: ["Delete", "Backspace"],
    button: "Delete",
    isAvailable: hasSelection,
    run: send({ type: "delete" }),
  },
  {
    group: "Boxes",
    label: "Remove the box, and keep the row",
    keys: ["Shift+Delete", "Shift+Backspace"],
    isAvailable: hasBox,
    run: send({ type: "remove-box" }),
  },
  {
    group: "Boxes",
    label: "Draw an area that a masked export keeps",
    keys: ["X"],
    button: "Keep area",
    isAvailable: ({ describesDocument }) => describesDocument === true,
    isPressed: ({ state }) => state.isMarking === true,
    run: send({ type: "toggle-marking" }),
  },
  {
    group: "Document",
    label: "Undo",
    keys: ["Ctrl+Z"],
    button: "Undo",
    repeats: true,
    worksWhileTyping: true,
    isAvailable: ({ state }) => state.past.length > 0,
    run: send({ type: "undo" }),
  },
  {
    group: "Document",
    label: "Redo",
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    button: "Redo",
    repeats: true,
    worksWhileTyping: true,
    isAvailable: ({ state }) => state.future.length > 0,
    run: send({ type: "redo" }),
  },
  {
    group: "Document",
    label: "Mark as verified",
    keys: ["Ctrl+Enter"],
    needsOwnPress: true,
    worksWhileTyping: true,
    run: ({ verify }) => verify?.(),
  },
  {
    group: "Document",
    label: "Next or previous document",
    keys: ["J", "K"],
    run: ({ goToDocument }, key) => goToDocument?.(key === "J" ? 1 : -1),
  },
  {
    group: "Move around",
    label: "Zoom out",
    keys: ["-"],
    button: "−",
    repeats: true,
    run: ({ zoomBy }) => zoomBy(-1),
  },
  {
    group: "Move around",
    label: "Fit the width",
    keys: ["0"],
    button: "Fit",
    run: ({ zoomBy }) => zoomBy(0),
  },
  {
    group: "Move around",
    label: "Zoom in",
    keys: ["+", "="],
    button: "+",
    repeats: true,
    run: ({ zoomBy }) => zoomBy(1),
  },
  { group: "Document", label: "Help", keys: ["?"], button: "?", run: ({ showHelp }) => showHelp() },
];

export function isAvailable(command: Command, context: CommandContext): boolean {
  return command.isAvailable?.(context) ?? true;
}
