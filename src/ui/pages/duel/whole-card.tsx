import { type ReactNode, useState } from "react";
import type { Answer } from "../../../core/ruling.ts";
import type { DuelQuestion } from "../../../decide/duel/put-questions.ts";
import { Tick } from "../../components/fields.tsx";
import { Choices } from "./choices.tsx";
import { fieldsOf, shownFields, textOf } from "./reading-fields.ts";

interface WholeProps {
  readonly questions: readonly DuelQuestion[];
  /** Those that are left are then asked one by one. */
  readonly onAnswers: (answers: readonly Answer[]) => void;
}

/** All the rows of a document on which the other side failed. */
export function WholeCard({ questions, onAnswers }: WholeProps): ReactNode {
  const [doubted, setDoubted] = useState<readonly string[]>([]);
  const names = [...new Set(questions.flatMap(({ options }) => shownFields(options, [])))];
  const accepted = questions
    .filter(({ id }) => !doubted.includes(id))
    .map(({ id, options }): Answer => ({ id, right: [options[0] === null ? 1 : 0] }));
  return (
    <section className="card stack question" aria-label="Question" data-question={questions[0]?.id}>
      <h2>One side failed on this document. Are the other's rows printed so?</h2>
      <p className="muted">Untick any that is not, and you are asked about it next.</p>
      <div className="cluster choices">
        <Choices
          choices={[
            { label: "The ticked rows are right", keys: ["A"], choose: () => onAnswers(accepted) },
            { label: "Ask row by row", keys: ["R"], choose: () => onAnswers([]) },
            {
              label: "Unreadable",
              keys: ["U"],
              choose: () => onAnswers(questions.map(({ id }) => ({ id, unreadable: true }))),
            },
          ]}
        />
      </div>
      <table aria-label="Rows">
        <tbody>
          {questions.map(({ id, options }) => {
            const [first, ...others] = names.map((name) =>
              textOf(fieldsOf(options[0] ?? options[1])[name]),
            );
            const toggle = (isRight: boolean): void =>
              setDoubted(isRight ? doubted.filter((other) => other !== id) : [...doubted, id]);
            return (
              <tr key={id}>
                <th scope="row">
                  <Tick checked={!doubted.includes(id)} onChange={toggle}>
                    {first}
                  </Tick>
                </th>
                {others.map((text, index) => (
                  <td key={names[index + 1]}>{text}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
