// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts are plain text with no state.
import { diffChars } from "diff";
import type { ReactNode } from "react";
import type { DuelQuestion } from "../../../decide/duel/put-questions.ts";
import { agreedText, fieldsOf, shownFields, textOf } from "./reading-fields.ts";

/** Each side is marked against the other in the same way. */
function Marked({ text, other }: { readonly text: string; readonly other: string }): ReactNode {
  if (text === "") return <i className="muted">empty</i>;
  return diffChars(other, text)
    .filter(({ removed }) => !removed)
    .map(({ value, added }, index) => (added ? <mark key={index}>{value}</mark> : value));
}

/** A field on which the two agree stands once, since even its spelling could tell the pipeline. */
export function Readings({ question }: { readonly question: DuelQuestion }): ReactNode {
  const { options, fields: disputed } = question;
  const given = options.filter((option) => option !== null).map(fieldsOf);
  return (
    <table className="readings" aria-label="Readings">
      {given.length > 1 && (
        <thead>
          <tr>
            <td />
            <th>Left</th>
            <th>Right</th>
          </tr>
        </thead>
      )}
      <tbody>
        {shownFields(options, disputed).map((field) => {
          const [left = "", right = left] = given.map((fields) => textOf(fields[field]));
          const isDisputed = left !== right && (disputed.length === 0 || disputed.includes(field));
          return (
            <tr key={field}>
              <th scope="row">{field}</th>
              {isDisputed ? (
                <>
                  <td className="disputed">
                    <Marked text={left} other={right} />
                  </td>
                  <td className="disputed">
                    <Marked text={right} other={left} />
                  </td>
                </>
              ) : (
                <td colSpan={given.length}>
                  {agreedText(options, field) || <i className="muted">empty</i>}
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
