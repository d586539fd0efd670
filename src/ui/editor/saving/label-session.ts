import { isSameJson } from "../../../core/canonical-json.ts";
import { isVerified, type Label, type RevisedLabel } from "../../../core/label.ts";
import type { Clash, Side } from "../../../core/merge-json.ts";
import { lacksRows } from "../../../lab/label-faults.ts";
import { mergeLabels } from "../../../lab/merge-labels.ts";
import {
  type CaseAddress,
  fetchCaseLabel,
  restoreCaseLabel,
  saveCaseLabel,
} from "../../api/cases.ts";
import { hasStatus } from "../../api/client.ts";
import { mayPass, RETRY_DELAY_MS } from "../../api/query-client.ts";
import { holdsRows, toLabel } from "../model/draft.ts";
import { type EditorState, initialState } from "../model/editor-state.ts";
import { type Dispatch, reduceEditor } from "../model/reduce-editor.ts";
import { type Unsaved, writeStash } from "./stash.ts";

const SAVE_DELAY_MS = 400;
/** Half a date or page is often another valid one, as `2010-11-4` is on the way to `2010-11-45`. */
const HALF_TYPED_DELAY_MS = 5000;

export interface Conflict {
  readonly kind: "conflict";
  readonly theirs: RevisedLabel;
  readonly clashes: readonly Clash[];
  /** By the clash's id. */
  readonly choices: Readonly<Record<string, Side>>;
}

export type SaveStatus =
  | { readonly kind: "saved" | "saving" }
  /** It would be verified with no rows, which takes the user's word. */
  | { readonly kind: "emptied" }
  | { readonly kind: "failed"; readonly error: unknown }
  | Conflict;

export interface SessionState {
  readonly documentHash: string | undefined;
  /** The version that the edits are made to. */
  readonly stored: RevisedLabel;
  readonly label: Label;
  /** Undefined for a label that is no list of rows. */
  readonly editor: EditorState | undefined;
  readonly status: SaveStatus;
}

function editorOf(label: Label): EditorState | undefined {
  return holdsRows(label.expectedOutput) ? initialState(label) : undefined;
}

/** `arrive` for what others did, which Undo leaves alone; `replace` for what the user chose. */
function showing(
  editor: EditorState | undefined,
  type: "arrive" | "replace",
  label: Label,
): EditorState | undefined {
  // With its label gone, a case may be another document under the same name.
  const goesOn = editor && label.expectedOutput !== undefined && holdsRows(label.expectedOutput);
  return goesOn ? reduceEditor(editor, { type, label }) : editorOf(label);
}

function isVerifiedEmpty(label: Label): boolean {
  return isVerified(label) && lacksRows(label);
}

function isTypingDateOrPage(editor: EditorState | undefined): boolean {
  return /^edit \d+ (date|page)$/.test(editor?.openStep ?? "");
}

function newStep(): string {
  return Math.random().toString(36).slice(2);
}

/** Keeps one label saved. It outlives its view, so that leaving never loses an edit or its undo. */
export class LabelSession {
  /** The way by which it was last opened, since a run that led to it may have been deleted. */
  address: CaseAddress;
  readonly #key: string;
  readonly #onChange: () => void;
  #state: SessionState;
  /** Sent with no answer yet, so it may or may not have been written. */
  #sent: Label | undefined;
  #step = newStep();
  #mayBeEmpty = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Requests go one at a time, so that no reply is older than what is known already. */
  #requests: Promise<unknown> = Promise.resolve();

  constructor({ key, address, documentHash, stored, label, sent }: Unsaved, onChange: () => void) {
    this.address = address;
    this.#key = key;
    this.#onChange = onChange;
    this.#sent = sent;
    const isSaved = label === stored.label;
    this.#state = {
      documentHash,
      stored,
      label,
      editor: editorOf(label),
      status: { kind: isSaved ? "saved" : "saving" },
    };
    if (!isSaved) this.#saveIn(0);
  }

  get state(): SessionState {
    return this.#state;
  }

  readonly dispatch: Dispatch = (action) => {
    const before = this.#state.editor;
    if (!before) return;
    const editor = reduceEditor(before, action);
    if (editor.past !== before.past) this.endStep();
    if (editor.draft === before.draft) this.#update({ editor });
    else this.#edit({ editor, label: toLabel(editor.draft) });
    if (isTypingDateOrPage(before)) this.#saveIn(SAVE_DELAY_MS);
  };

  /** For a label that is edited as text. `basis` is the version that the text was made from. */
  edit(label: Label, basis: Label): void {
    const isBehind = !isSameJson(basis, this.#state.label);
    // No revision fits, so what arrived since is merged in as anyone else's save is.
    if (isBehind) this.#update({ stored: { label: basis, revision: null } });
    this.#edit({ label, editor: undefined });
  }

  /** Goes on with an editor whose label was saved as `sent`, and may have changed since. */
  takeOver(editor: EditorState, sent: Label): void {
    const { stored } = this.#state;
    this.#update({ editor, label: toLabel(editor.draft) });
    this.#receive(sent, stored);
  }

  /** The next edit is a new version in the label's history. */
  endStep(): void {
    this.#step = newStep();
  }

  /** Merges in what is on disk. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#fetch());
  }

  /** Saves now, and tells whether everything is then on disk. */
  async flush({ mayBeEmpty = false } = {}): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#mayBeEmpty ||= mayBeEmpty;
    await this.#inTurn(() => this.#save());
    return this.#state.status.kind === "saved";
  }

  /** It saves once every clash has its side. */
  choose(side: Side, clashes: readonly Clash[]): void {
    const { status, stored } = this.#state;
    if (status.kind !== "conflict") return;
    const chosen = Object.fromEntries(clashes.map(({ id }) => [id, side]));
    this.#receive(stored.label, status.theirs, { ...status.choices, ...chosen });
  }

  restore(version: number, baseRevision: string | null): Promise<void> {
    return this.#inTurn(async () =>
      this.#replaceWith(await restoreCaseLabel(this.address, version, baseRevision)),
    );
  }

  /** Gives up the edits that cannot be saved. */
  discard(): void {
    this.#replaceWith(this.#state.stored);
    // What stood in their way may be shown now. The view tells if the label cannot be read.
    this.refresh().catch(() => {});
  }

  #replaceWith(stored: RevisedLabel): void {
    const { label } = stored;
    this.#sent = undefined;
    this.#update({
      stored,
      label,
      editor: showing(this.#state.editor, "replace", label),
      status: { kind: "saved" },
    });
  }

  #edit(change: Pick<SessionState, "label" | "editor">): void {
    const { status, stored } = this.#state;
    const isAsStored =
      !this.#sent && stored.revision !== null && isSameJson(change.label, stored.label);
    // A failure stays in view until a save has worked.
    const unsaved: SaveStatus = status.kind === "saved" ? { kind: "saving" } : status;
    this.#update({ ...change, status: isAsStored ? { kind: "saved" } : unsaved });
    if (status.kind === "conflict") this.#receive(stored.label, status.theirs, status.choices);
    else this.#saveIn(SAVE_DELAY_MS);
  }

  /** Takes in a version that was made from `base`, as the label here was. */
  #receive(base: Label, theirs: RevisedLabel, choices: Conflict["choices"] = {}): void {
    const { label: mine, editor: before } = this.#state;
    const versions = { base, mine, theirs: theirs.label };
    const { label: withMine, clashes } = mergeLabels(versions, () => "mine");
    if (clashes.some(({ id }) => !choices[id])) {
      this.#update({
        stored: { label: base, revision: null },
        status: { kind: "conflict", theirs, clashes, choices },
      });
      return;
    }
    const chosen =
      clashes.length > 0
        ? mergeLabels(versions, ({ id }) => choices[id] ?? "mine").label
        : withMine;
    const label = chosen.expectedOutput === undefined ? theirs.label : chosen;
    const arrived = isSameJson(withMine, mine) ? before : showing(before, "arrive", withMine);
    const editor = isSameJson(label, withMine) ? arrived : showing(arrived, "replace", label);
    const isSaved = isSameJson(label, theirs.label);
    this.#update({ stored: theirs, label, editor, status: { kind: isSaved ? "saved" : "saving" } });
    if (!isSaved) this.#saveIn(SAVE_DELAY_MS);
  }

  async #fetch(): Promise<void> {
    const { label, revision, documentHash } = await fetchCaseLabel(this.address);
    const { stored, status, documentHash: knownHash = documentHash } = this.#state;
    if (documentHash && documentHash !== knownHash) {
      this.#startOver(documentHash, { label, revision });
      return;
    }
    const known = status.kind === "conflict" ? status.theirs : stored;
    const wasWritten = this.#sent !== undefined && isSameJson(label, this.#sent);
    this.#sent = undefined;
    if (revision !== known.revision)
      this.#receive(wasWritten ? label : stored.label, { label, revision });
  }

  /** Neither an edit nor an undo may carry one patient's rows into the label of another. */
  #startOver(documentHash: string, stored: RevisedLabel): void {
    this.#sent = undefined;
    if (this.#state.status.kind === "saved") {
      this.#update({ documentHash, stored, label: stored.label, editor: editorOf(stored.label) });
      return;
    }
    const error = new Error(`Another document has taken the place of "${this.address.caseId}".`);
    this.#update({ status: { kind: "failed", error } });
  }

  async #save(): Promise<void> {
    try {
      if (this.#sent) await this.#fetch();
      const { label, stored, status } = this.#state;
      if (status.kind === "saved" || status.kind === "conflict") return;
      if (isVerifiedEmpty(label) && !isVerifiedEmpty(stored.label) && !this.#mayBeEmpty) {
        this.#update({ status: { kind: "emptied" } });
        return;
      }
      await this.#send(label, stored);
    } catch (error) {
      this.#update({ status: { kind: "failed", error } });
      if (mayPass(error)) this.#saveIn(RETRY_DELAY_MS);
      else this.#sent = undefined;
    }
  }

  async #send(label: Label, stored: RevisedLabel): Promise<void> {
    this.#sent = label;
    this.#update({});
    try {
      const saved = await saveCaseLabel(this.address, label, stored, {
        by: "The editor",
        step: this.#step,
        documentHash: this.#state.documentHash,
      });
      this.#sent = undefined;
      this.#mayBeEmpty = false;
      this.#receive(label, saved);
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      await this.#fetch();
    }
  }

  #inTurn(request: () => Promise<void>): Promise<void> {
    const done = this.#requests.then(request);
    this.#requests = done.catch(() => {});
    return done;
  }

  #saveIn(delayMs: number): void {
    clearTimeout(this.#timer);
    const least = isTypingDateOrPage(this.#state.editor) ? HALF_TYPED_DELAY_MS : 0;
    this.#timer = setTimeout(() => this.flush(), Math.max(delayMs, least));
  }

  #update(change: Partial<SessionState>): void {
    const isEditorAlone = Object.keys(change).join() === "editor";
    this.#state = { ...this.#state, ...change };
    const { documentHash, stored, label, status } = this.#state;
    const { address } = this;
    const unsaved = { key: this.#key, address, documentHash, stored, label, sent: this.#sent };
    // A drag changes the editor in every frame, and the label only at its end.
    if (!isEditorAlone) writeStash(this.#key, status.kind === "saved" ? undefined : unsaved);
    this.#onChange();
  }
}
