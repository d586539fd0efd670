import { type ReactNode, useState } from "react";
import type { Answer } from "../../../core/ruling.ts";
import type { DuelQuestion } from "../../../decide/duel/put-questions.ts";
import { TextField } from "../../components/fields.tsx";
import { type Choice, Choices } from "./choices.tsx";
import { agreedText, shownFields, toReading } from "./reading-fields.ts";
import { Readings } from "./readings.tsx";

interface QuestionProps {
  readonly question: DuelQuestion;
  readonly onAnswer: (answer: Answer) => void;
}

/** The disputed fields begin empty, so that neither reading is the easier one to keep. */
function TruthForm({
  question,
  onAnswer,
  onCancel,
}: QuestionProps & { readonly onCancel: () => void }): ReactNode {
  const { id, options, fields: disputed } = question;
  const names = shownFields(options, disputed);
  const [typed, setTyped] = useState(() =>
    Object.fromEntries(
      names.map((name) => [name, disputed.includes(name) ? "" : agreedText(options, name)]),
    ),
  );
  const first = disputed[0] ?? (names.includes("value") ? "value" : names[0]);
  return (
    <form
      className="stack"
      aria-label="The right reading"
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer({ id, right: [], truth: toReading(options, typed) as Answer["truth"] });
      }}
    >
      <div className="cluster">
        {names.map((name) => (
          <TextField
            key={name}
            label={name}
            autoFocus={name === first}
            required={name === "name" || (name === "value" && disputed.includes(name))}
            value={typed[name]}
            onChange={(text) => setTyped({ ...typed, [name]: text })}
          />
        ))}
      </div>
      <div className="cluster">
        <button type="submit" className="primary">
          Save
        </button>
        <button type="button" onClick={() => onAnswer({ id, right: [] })}>
          Save without it
        </button>
        <button type="button" className="quiet" onClick={onCancel}>
          Back
        </button>
      </div>
    </form>
  );
}

function titleOf({ options, isRepetition }: DuelQuestion, hasRows: boolean): string {
  if (!options.includes(null))
    return hasRows ? "Which reading is printed?" : "Which answer is right?";
  if (!hasRows) return "Is this answer right?";
  return isRepetition
    ? "This row is given already. Is it printed once more?"
    : "Is this row printed?";
}

export function QuestionCard({
  question,
  hasRows,
  onAnswer,
}: QuestionProps & { readonly hasRows: boolean }): ReactNode {
  const { id, options } = question;
  const [isTyping, setTyping] = useState(false);
  const say = (label: string, key: string, right: Answer["right"]): Choice => ({
    label,
    keys: [key],
    choose: () => onAnswer({ id, right }),
  });
  const type = (label: string, key: string): Choice => ({
    label,
    keys: [key],
    choose: () => setTyping(true),
  });
  const [given, absent] = options[0] === null ? ([1, 0] as const) : ([0, 1] as const);
  const ofTwo = [
    say("Left", "Left", [0]),
    say("Right", "Right", [1]),
    say("Both", "B", [0, 1]),
    type("Neither", "N"),
  ];
  const ofOne = hasRows
    ? [say("Yes", "Y", [given]), say("No", "N", [absent]), type("Yes, but otherwise", "O")]
    : [say("Yes", "Y", [given]), type("No", "N")];
  const unreadable: Choice = {
    label: hasRows ? "Unreadable" : "Cannot tell",
    keys: ["U"],
    choose: () => onAnswer({ id, unreadable: true }),
  };
  const title = titleOf(question, hasRows);
  return (
    <section className="card stack question" aria-label="Question" data-question={id}>
      <h2>{title}</h2>
      <Readings question={question} />
      {isTyping ? (
        <TruthForm question={question} onAnswer={onAnswer} onCancel={() => setTyping(false)} />
      ) : (
        <div className="cluster choices">
          <Choices choices={[...(options.includes(null) ? ofOne : ofTwo), unreadable]} />
        </div>
      )}
    </section>
  );
}
