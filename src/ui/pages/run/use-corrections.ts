import { isVerified } from "../../../core/label.ts";
import type { LocatedCase } from "../../../core/place.ts";
import type { AddedDocument } from "../../../datasets/copy-document.ts";
import { type CaseAddress, caseApi, saveCaseLabel } from "../../api/cases.ts";
import { ChangeSignal, useEveryChange } from "../../api/change-signal.ts";
import { hasStatus, send } from "../../api/client.ts";
import { ensureDataset } from "../../api/datasets.ts";
import { toLabel } from "../../editor/model/draft.ts";
import { type EditorState, initialState } from "../../editor/model/editor-state.ts";
import { type Dispatch, reduceEditor } from "../../editor/model/reduce-editor.ts";
import type { LabelSession } from "../../editor/saving/label-session.ts";
import { openSession } from "../../editor/saving/open-sessions.ts";
import { useLabelSessions } from "../../editor/saving/use-label-session.ts";
import type { Outcome } from "./output-summary.tsx";
import { withLocatedBoxes } from "./use-located.ts";

export type DraftAddress = Pick<AddedDocument, "dataset" | "caseId"> & {
  readonly documentHash?: string | undefined;
};

export interface Correction {
  readonly state: EditorState;
  readonly dispatch: Dispatch;
  /** Where it was saved as a draft. */
  readonly savedAs?: DraftAddress | undefined;
  /** While it is that draft, which every change then goes to. */
  readonly session?: LabelSession;
  saveInto(dataset: string): Promise<void>;
}

/** Stands in while a strategy has not answered. It takes no edits, which the answer would replace. */
export const NO_CORRECTION: Correction = {
  state: initialState({ expectedOutput: undefined, metadata: {} }),
  dispatch() {},
  async saveInto() {},
};

/** A correction that is in no dataset. It stays for as long as the page does. */
interface Scratch {
  state: EditorState;
  /** It began as the answer, and has not been given that answer's located boxes. */
  awaitsBoxes: boolean;
  readonly dispatch: Dispatch;
}

const scratches = new Map<string, Scratch>();
const signal = new ChangeSignal();

addEventListener("beforeunload", (event) => {
  if ([...scratches.values()].some(({ state }) => state.past.length > 0)) event.preventDefault();
});

function keyOf({ detail, caseId }: Outcome): string {
  return `recbench-draft:${detail.run.id}/${caseId}`;
}

function scratchOf(outcome: Outcome, start: EditorState | undefined): Scratch {
  const metadata = { status: "draft", seededBy: outcome.detail.run.strategy } as const;
  const scratch: Scratch = scratches.get(keyOf(outcome)) ?? {
    state: start
      ? { ...start, draft: { ...start.draft, metadata }, past: [], future: [] }
      : initialState({ expectedOutput: outcome.result?.draft, metadata }),
    awaitsBoxes: !start,
    dispatch(action) {
      scratch.state = reduceEditor(scratch.state, action);
      signal.announce();
    },
  };
  scratches.set(keyOf(outcome), scratch);
  return scratch;
}

/** The browser remembers it, so that after a reload or in another tab it is the same draft. */
function draftAddressOf(outcome: Outcome): DraftAddress | undefined {
  return JSON.parse(localStorage.getItem(keyOf(outcome)) ?? "null") ?? undefined;
}

/** Not once it is drafted anew, or another document has taken the case's name. */
function isMadeFrom(outcome: Outcome, { state }: LabelSession): boolean {
  return (
    state.label.metadata.seededBy === outcome.detail.run.strategy &&
    state.documentHash === draftAddressOf(outcome)?.documentHash
  );
}

/** Labels that were not saved from here are never replaced. */
async function saveAsDraft(
  outcome: Outcome,
  dataset: string,
  current: () => EditorState,
): Promise<void> {
  const { detail, caseId } = outcome;
  const source: CaseAddress = { runId: detail.run.id, caseId };
  await ensureDataset(dataset);
  const copy = await send(caseApi(source).copy.$post, { json: { dataset } });
  const address = { dataset: copy.dataset, caseId: copy.caseId };
  const sent = toLabel(current().draft);
  const by = `The Run page, from run ${detail.run.id}`;
  await saveCaseLabel(address, sent, undefined, { by }).catch((error: unknown) => {
    if (!hasStatus(error, 409)) throw error;
    throw new Error(
      `"${copy.caseId}" has other labels in "${dataset}" already, and they are kept. Edit them in Annotate, or choose another dataset.`,
    );
  });
  const session = await openSession(address);
  session.takeOver(current(), sent);
  const { documentHash } = session.state;
  localStorage.setItem(keyOf(outcome), JSON.stringify({ ...address, documentHash }));
  signal.announce();
}

/** An editor for each strategy's answer. The stored run is never changed. */
export function useCorrections(
  outcomes: readonly Outcome[],
  located: readonly { readonly data?: LocatedCase | undefined }[],
): Correction[] {
  useEveryChange(signal);
  const addresses = outcomes.map(draftAddressOf);
  const saved = addresses.filter((address) => address !== undefined);
  const drafts = useLabelSessions(saved);

  return outcomes.map((outcome, index): Correction => {
    const address = addresses[index];
    const { session, error } = (address && drafts[saved.indexOf(address)]) ?? {};
    if (!outcome.result?.draft || (address && !session && !error)) return NO_CORRECTION;

    const editor = session && isMadeFrom(outcome, session) ? session.state.editor : undefined;
    if (session && editor && !isVerified(session.state.label)) {
      scratches.delete(keyOf(outcome));
      const saveInto = async (dataset: string): Promise<void> => {
        if (dataset === address?.dataset) await session.flush();
        else await saveAsDraft(outcome, dataset, () => session.state.editor ?? editor);
      };
      return { state: editor, dispatch: session.dispatch, savedAs: address, session, saveInto };
    }
    // This page never writes to a verified label, but its corrections and the cursor stay.
    const scratch = scratchOf(outcome, editor);
    const boxes = located[index]?.data?.actual;
    if (boxes && scratch.awaitsBoxes) {
      scratch.awaitsBoxes = false;
      scratch.state = withLocatedBoxes(scratch.state, outcome.result.draft, boxes);
    }
    return {
      state: scratch.state,
      dispatch: scratch.dispatch,
      savedAs: session?.state.stored.revision ? address : undefined,
      saveInto: (dataset) => saveAsDraft(outcome, dataset, () => scratch.state),
    };
  });
}
