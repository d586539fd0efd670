import type { ReactNode } from "react";
import { messageOf } from "../../../core/input-error.ts";
import { OnceButton } from "../../components/once-button.tsx";
import type { LabelFixer } from "./use-label-fix.ts";

/** Floats over the top bar, so that it covers no score and no row moves from under the pointer. */
export function FixNotice({ fixer }: { readonly fixer: LabelFixer }): ReactNode {
  const { error, message, undo, dismiss } = fixer;
  const text = error ? messageOf(error) : message;
  return (
    <div className="fix-notice" role="status">
      {text && (
        <p className={`notice strip ${error ? "bad" : "good"}`}>
          <span>{text}</span>
          {undo && <OnceButton onClick={undo}>Undo</OnceButton>}
          <button type="button" aria-label="Dismiss" onClick={dismiss}>
            ✕
          </button>
        </p>
      )}
    </div>
  );
}
