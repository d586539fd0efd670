import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { isSameJson } from "../../core/canonical-json.ts";
import { messageOf } from "../../core/input-error.ts";
import { asDraft, asVerified, type Label } from "../../core/label.ts";
import { OnceButton } from "../components/once-button.tsx";
import { ErrorNotice } from "../components/states.tsx";
import { HistoryButton } from "./label-history.tsx";
import { SaveBadge, type SessionProps } from "./saving/save-state.tsx";
import { useSaveAndGoOn } from "./use-verify.tsx";

interface Typed {
  readonly text: string;
  /** The label that the text said when it was last valid. */
  readonly basis: Label;
  readonly problem?: string;
  /** Where the cursor belongs, when the text was replaced under it. */
  readonly cursor?: number;
}

function toText({ expectedOutput }: Label): string {
  return JSON.stringify(expectedOutput, null, 2) ?? "";
}

/** Text that changed before the cursor has moved it by as much. */
function follow(cursor: number, before: string, after: string): number {
  return after.startsWith(before.slice(0, cursor)) ? cursor : cursor + after.length - before.length;
}

interface JsonLabelEditorProps extends SessionProps {
  readonly problems: ReactNode;
  readonly onVerified: (() => void) | undefined;
}

/** For an expected output that is no list of rows. It is saved whenever it is valid. */
export function JsonLabelEditor({
  session,
  problems,
  onVerified,
}: JsonLabelEditorProps): ReactNode {
  const { label } = session.state;
  const [typed, setTyped] = useState<Typed>(() => ({ text: toText(label), basis: label }));
  const { text, basis, problem, cursor } = typed;
  const area = useRef<HTMLTextAreaElement>(null);
  const saveAndGoOn = useSaveAndGoOn(session, onVerified);

  // Text that is half typed stays. What arrives meanwhile is merged with it once it is valid.
  if (label !== basis && !problem) {
    const arrived = isSameJson(label.expectedOutput, basis.expectedOutput) ? text : toText(label);
    const at = area.current?.selectionStart ?? 0;
    setTyped({
      text: arrived,
      basis: label,
      ...(arrived !== text && { cursor: follow(at, text, arrived) }),
    });
  }
  useLayoutEffect(() => {
    if (cursor !== undefined) area.current?.setSelectionRange(cursor, cursor);
  }, [cursor]);

  function type(newText: string): void {
    try {
      const edited = { ...basis, expectedOutput: JSON.parse(newText) };
      // A label with no status is scored, which the first valid text of a new one must not be.
      const next = basis.expectedOutput === undefined ? asDraft(edited) : edited;
      setTyped({ text: newText, basis: next });
      session.edit(next, basis);
    } catch (error) {
      setTyped({
        text: newText,
        basis,
        problem: `This is not valid JSON yet, so it is not saved: ${messageOf(error)}`,
      });
    }
  }

  function verify(): Promise<void> {
    session.endStep();
    session.edit(asVerified(label), label);
    return saveAndGoOn();
  }

  return (
    <div className="stack">
      <div className="cluster">
        <h2 className="spacer">Expected output</h2>
        {problem ? <span className="badge bad">Not saved</span> : <SaveBadge session={session} />}
        <HistoryButton address={session.address} />
        {label.metadata.status === "draft" && (
          <OnceButton className="primary" disabled={problem !== undefined} onClick={verify}>
            Mark verified
          </OnceButton>
        )}
      </div>
      <textarea
        ref={area}
        aria-label="Expected output"
        rows={Math.min(30, text.split("\n").length + 2)}
        spellCheck={false}
        value={text}
        onChange={({ target }) => type(target.value)}
        onBlur={() => session.endStep()}
      />
      <ErrorNotice error={problem} />
      {problems}
    </div>
  );
}
