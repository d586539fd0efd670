import type { ReactNode } from "react";
import { isRecord } from "../../../core/canonical-json.ts";
import { captionOfRow, nameField, showRow, showValue } from "../../../core/label-changes.ts";
import type { Clash, Side } from "../../../core/merge-json.ts";
import { OnceButton } from "../../components/once-button.tsx";
import type { Conflict, LabelSession } from "./label-session.ts";

const SIDES = [
  ["mine", "Keep mine"],
  ["theirs", "Take theirs"],
] as const;

function placeOf({ row, field }: Clash): string {
  return [row && captionOfRow(row), field && nameField(field)].filter(Boolean).join(", ");
}

function show(clash: Clash, side: Side): string {
  const value = clash[side];
  if (clash.field !== undefined) return showValue(value);
  return isRecord(value) ? showRow(value) : "the row is deleted";
}

interface ClashNoticeProps {
  readonly session: LabelSession;
  readonly conflict: Conflict;
}

/** A settled clash stays in its place, so that no other moves under the pointer. */
export function ClashNotice({
  session,
  conflict: { clashes, choices },
}: ClashNoticeProps): ReactNode {
  return (
    <div className="notice bad stack" role="alert">
      <p>
        <strong>These were also changed elsewhere.</strong> Choose, and all other changes of both
        sides are kept. Until then, yours are not saved.
      </p>
      <table className="clashes">
        <tbody>
          {clashes.map((clash) => (
            <tr key={clash.id}>
              <th scope="row">{placeOf(clash)}</th>
              {SIDES.map(([side, label]) => (
                <td key={side}>
                  <OnceButton
                    aria-pressed={choices[clash.id] === side}
                    onClick={() => session.choose(side, [clash])}
                  >
                    {label}
                  </OnceButton>{" "}
                  {show(clash, side)}
                </td>
              ))}
            </tr>
          ))}
          {clashes.length > 1 && (
            <tr>
              <td />
              {SIDES.map(([side]) => (
                <td key={side}>
                  <OnceButton onClick={() => session.choose(side, clashes)}>All {side}</OnceButton>
                </td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
