import "./duel.css";
import { type ReactNode, useState } from "react";
import { Link, useParams } from "react-router";
import { messageOf } from "../../../core/input-error.ts";
import type { DuelQuestion } from "../../../decide/duel/put-questions.ts";
import { path } from "../../api/client.ts";
import { TextField } from "../../components/fields.tsx";
import { FullPage } from "../../components/full-page.tsx";
import { Empty, ErrorNotice, Loaded, Loading } from "../../components/states.tsx";
import { Choices } from "./choices.tsx";
import { ComingPrint, PagesPrint, RowPrint } from "./print-view.tsx";
import { QuestionCard } from "./question-card.tsx";
import { type Claimed, type Ruling, useRuling } from "./use-ruling.ts";
import { WholeCard } from "./whole-card.tsx";

const NAME_KEY = "recbench-ruler";

function NameForm({ onName }: { readonly onName: (name: string) => void }): ReactNode {
  const [name, setName] = useState("");
  return (
    <Empty title="Who is ruling?">
      <p>Each ruling is kept with the name of who made it.</p>
      <form className="cluster duel-form" action={() => onName(name.trim())}>
        <TextField
          label="Your name"
          autoFocus
          required
          pattern=".*\S.*"
          maxLength={100}
          value={name}
          onChange={setName}
        />
        <button type="submit" className="primary">
          Begin
        </button>
      </form>
    </Empty>
  );
}

interface DeskProps {
  readonly duel: string;
  readonly claimed: Claimed;
  readonly ruling: Ruling;
}

function NothingToAsk({ duel, claimed, ruling }: DeskProps): ReactNode {
  if (ruling.isSaving || (claimed.left > 0 && ruling.claim.isFetching)) return <Loading />;
  return (
    <Empty
      title={
        claimed.left > 0
          ? "The remaining questions are with someone else"
          : "There is nothing left to ask"
      }
    >
      <Link className="button primary" to={path`/duels/${duel}`}>
        See the result
      </Link>
    </Empty>
  );
}

function Desk(props: DeskProps): ReactNode {
  const { duel, claimed, ruling } = props;
  const { pagesRun: runId, hasRows } = claimed;
  const [question, ...coming] = ruling.questions;
  const [askedSingly, setAskedSingly] = useState<string>();
  if (!question) return <NothingToAsk {...props} />;
  const { id, caseId, input } = question;
  const ofDocument = ruling.questions.filter((other) => other.caseId === caseId);
  const isWhole = question.isOfWhole === true && ofDocument.length > 1 && askedSingly !== caseId;
  const printOf = (one: DuelQuestion) => ({ duel, runId: runId ?? "", question: one });
  return (
    <div className="duel-desk">
      <div className="stack">
        {runId && hasRows && !isWhole && <RowPrint {...printOf(question)} />}
        {isWhole ? (
          <WholeCard
            key={id}
            questions={ofDocument}
            onAnswers={(answers) => {
              if (answers.length < ofDocument.length) setAskedSingly(caseId);
              if (answers.length > 0) ruling.rule(answers);
            }}
          />
        ) : (
          <QuestionCard
            key={id}
            question={question}
            hasRows={hasRows}
            onAnswer={(answer) => ruling.rule([answer])}
          />
        )}
      </div>
      {runId ? (
        <PagesPrint {...printOf(question)} isWhole={isWhole} />
      ) : (
        <section className="card stack" aria-label="Input">
          <h2>Input</h2>
          <pre>{JSON.stringify(input, null, 2)}</pre>
        </section>
      )}
      {runId && coming.map((one) => <ComingPrint key={one.id} {...printOf(one)} />)}
    </div>
  );
}

interface SessionProps {
  readonly duel: string;
  readonly by: string;
  readonly onRename: () => void;
}

/** It names no run and shows no gain, so that whoever rules cannot tell the sides. */
function RulingSession({ duel, by, onRename }: SessionProps): ReactNode {
  const ruling = useRuling(duel, by);
  const { spent = 0, left = 0, hasVerdict } = ruling.claim.data ?? {};
  const undo = {
    label: "Undo",
    keys: ["Z", "Ctrl+Z", "Backspace"],
    isDisabled: !ruling.canUndo,
    choose: ruling.undo,
  };
  const actions = (
    <>
      {hasVerdict && (
        <Link className="badge good" to={path`/duels/${duel}`}>
          There is a verdict, and you may stop
        </Link>
      )}
      <progress aria-label="Rulings" value={spent} max={spent + left || 1} />
      <span role="status">{`${spent} of ${spent + left} ruled`}</span>
      <Choices choices={[undo]} />
      <button
        type="button"
        className="quiet"
        title="Rule under another name"
        disabled={ruling.isSaving}
        onClick={onRename}
      >
        {`As ${by}`}
      </button>
    </>
  );
  const trail = [
    ["Duels", "/duels"],
    ["Result", path`/duels/${duel}`],
  ] as const;
  const outage =
    ruling.outage &&
    `Not saved yet. ${messageOf(ruling.outage)} Keep this tab open, and it is tried again.`;
  return (
    <FullPage title="Ruling" trail={trail} actions={actions}>
      <div className="ruling">
        <ErrorNotice error={outage || ruling.refusal} />
        <Loaded query={ruling.claim}>
          {(claimed) => <Desk duel={duel} claimed={claimed} ruling={ruling} />}
        </Loaded>
      </div>
    </FullPage>
  );
}

export function RulingPage(): ReactNode {
  const { duel = "" } = useParams();
  const [by, setBy] = useState(() => localStorage.getItem(NAME_KEY) ?? "");
  function remember(name: string): void {
    localStorage.setItem(NAME_KEY, name);
    setBy(name);
  }
  if (by === "") return <NameForm onName={remember} />;
  return <RulingSession key={duel} duel={duel} by={by} onRename={() => remember("")} />;
}
