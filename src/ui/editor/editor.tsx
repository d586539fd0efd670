import "./editor.css";
import { type CSSProperties, type ReactNode, useRef, useState } from "react";
import type { CaseAddress } from "../api/cases.ts";
import { ErrorNotice } from "../components/states.tsx";
import type { CommandContext } from "./model/commands.ts";
import type { EditorState } from "./model/editor-state.ts";
import type { Dispatch } from "./model/reduce-editor.ts";
import type { Layer } from "./view/boxes.tsx";
import { HelpSheet, Toolbar } from "./view/command-views.tsx";
import { ItemPanel } from "./view/item-panel.tsx";
import { useBoxReading } from "./view/use-box-reading.ts";
import { useHotkeys } from "./view/use-hotkeys.ts";
import { useViewport } from "./view/use-viewport.ts";
import { Viewer } from "./view/viewer.tsx";

const NO_LAYERS: readonly Layer[] = [];

export interface EditorProps extends Pick<CommandContext, "verify" | "goToDocument"> {
  readonly address: CaseAddress;
  readonly state: EditorState;
  readonly dispatch: Dispatch;
  readonly layers?: readonly Layer[] | undefined;
  /** Of the boxes being edited. `transparent` hides them. */
  readonly colour?: string;
  /** Stands at the right of the toolbar. */
  readonly actions?: ReactNode;
  readonly notices?: ReactNode;
  /** Takes the place of the one `ItemPanel` beside the pages. */
  readonly panel?: ReactNode;
}

/** The pages with their boxes beside the rows. It fills its parent, and saves nothing by itself. */
export function Editor({
  address,
  state,
  dispatch,
  layers = NO_LAYERS,
  colour,
  actions,
  notices,
  panel,
  ...more
}: EditorProps): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const viewport = useViewport();
  const [isHelpOpen, setHelpOpen] = useState(false);
  const readingError = useBoxReading(address, state.draft.items, dispatch);

  const context: CommandContext = {
    ...more,
    state,
    dispatch,
    describesDocument: panel === undefined,
    pageInView: viewport.pageInView,
    zoomBy: viewport.zoomBy,
    showHelp: () => setHelpOpen(true),
    editCurrent(field) {
      const place = field
        ? `.item-details [name="${field}"]`
        : `[data-line="${state.selection.at(-1)}"] input`;
      const input = root.current?.querySelector<HTMLInputElement>(`[data-active] ${place}`);
      input?.focus();
      input?.select();
    },
  };
  const hasDroppedText = useHotkeys(context, viewport.scroller);

  return (
    <div
      className="editor"
      ref={root}
      style={{ "--box": colour } as CSSProperties}
      data-boxes-hidden={colour === "transparent" || undefined}
    >
      <div className="page-header editor-bar">
        <Toolbar context={context} />
        <div className="cluster editor-actions">{actions}</div>
      </div>
      <div className="editor-body">
        <Viewer
          address={address}
          state={state}
          dispatch={dispatch}
          layers={layers}
          viewport={viewport}
        />
        {panel ?? <ItemPanel state={state} dispatch={dispatch} describesDocument />}
        <div className="editor-notices">
          {notices}
          <ErrorNotice error={readingError} />
          <ErrorNotice
            error={
              hasDroppedText &&
              "The row that you were typing in was removed elsewhere, and keys do nothing now. Press Escape or click to go on."
            }
          />
        </div>
      </div>
      {isHelpOpen && <HelpSheet onClose={() => setHelpOpen(false)} />}
    </div>
  );
}
