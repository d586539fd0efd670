import { type ReactNode, useEffect, useEffectEvent } from "react";
import { caseRoute, useDocument } from "../api/cases.ts";
import { hasStatus } from "../api/client.ts";
import { actOnce, OnceButton } from "../components/once-button.tsx";
import { ErrorNotice, ErrorState, Loading } from "../components/states.tsx";
import { Editor, type EditorProps } from "./editor.tsx";
import { JsonLabelEditor } from "./json-label-editor.tsx";
import { HistoryButton } from "./label-history.tsx";
import type { EditorState } from "./model/editor-state.ts";
import type { Dispatch } from "./model/reduce-editor.ts";
import { SaveBadge, SaveProblem, type SessionProps } from "./saving/save-state.tsx";
import { useLabelSession } from "./saving/use-label-session.ts";
import { useVerify } from "./use-verify.tsx";

export interface LabelEditorProps extends Pick<EditorProps, "address" | "layers" | "goToDocument"> {
  /** A JSON case has no pages, so its expected output is edited as text. */
  readonly inputKind?: "document" | "json";
  /** The index of the row to select, whenever it changes. */
  readonly selectedRow?: number | undefined;
  /** Called once the verified label is on disk. */
  readonly onVerified?: () => void;
  /** More controls for the toolbar. */
  readonly actions?: (state: EditorState, dispatch: Dispatch) => ReactNode;
}

interface RowLabelEditorProps extends Omit<LabelEditorProps, "inputKind">, SessionProps {
  readonly state: EditorState;
  readonly problems: ReactNode;
}

function RowLabelEditor({
  session,
  state,
  problems,
  selectedRow,
  onVerified,
  actions,
  ...shown
}: RowLabelEditorProps): ReactNode {
  const { dispatch } = session;
  const { verify, notice } = useVerify(
    session,
    useDocument(shown.address).data?.pages.length,
    onVerified,
  );

  const selectRow = useEffectEvent((index: number | undefined) => {
    const item = index === undefined ? undefined : state.draft.items[index];
    if (item) dispatch({ type: "select", id: item.id });
  });
  useEffect(() => selectRow(selectedRow), [selectedRow]);

  return (
    <Editor
      {...shown}
      state={state}
      dispatch={dispatch}
      verify={() => actOnce(verify)}
      notices={
        <>
          {problems}
          {notice}
        </>
      }
      actions={
        <>
          <SaveBadge session={session} />
          {actions?.(state, dispatch)}
          <HistoryButton address={shown.address} />
          {state.draft.metadata.status === "draft" ? (
            <OnceButton className="primary" title="Ctrl+Enter" onClick={verify}>
              Mark verified
            </OnceButton>
          ) : (
            <OnceButton
              aria-pressed="true"
              title="Make it a draft again"
              onClick={() => dispatch({ type: "describe", changes: { status: "draft" } })}
            >
              ✓ Verified
            </OnceButton>
          )}
        </>
      }
    />
  );
}

/** The editor on a case's ground truth, with autosave, merging and history. It fills its parent. */
export function LabelEditor({ inputKind, ...props }: LabelEditorProps): ReactNode {
  const { address, onVerified } = props;
  const { session, error, retry } = useLabelSession(address);
  if (!session && !error) return <Loading />;
  if (!session) {
    const isBroken = hasStatus(error, 400);
    return (
      <div className="unopened-label">
        <ErrorState error={error} onRetry={retry} />
        {isBroken && <HistoryButton address={address} />}
      </div>
    );
  }
  const { editor, status, documentHash } = session.state;
  const problems = (
    <>
      <SaveProblem session={session} />
      <ErrorNotice error={status.kind === "saved" && error} />
    </>
  );
  const shared = { session, problems, onVerified };
  const key = `${caseRoute(address)} ${documentHash}`;
  return inputKind !== "json" && editor ? (
    <RowLabelEditor key={key} {...props} {...shared} state={editor} />
  ) : (
    <JsonLabelEditor key={key} {...shared} />
  );
}
