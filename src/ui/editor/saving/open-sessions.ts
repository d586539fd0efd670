import { type CaseAddress, type CaseLabel, caseRoute, fetchCaseLabel } from "../../api/cases.ts";
import { ChangeSignal } from "../../api/change-signal.ts";
import { hasStatus } from "../../api/client.ts";
import { LabelSession, type SaveStatus } from "./label-session.ts";
import { readStashes, type Unsaved } from "./stash.ts";

/** One for each label, whether it is reached through its dataset or through any run. */
const sessions = new Map<string, LabelSession>();
const keysByRoute = new Map<string, string>();

export const sessionChanges = new ChangeSignal();
const { announce } = sessionChanges;

function begin(start: Unsaved): LabelSession {
  const session = new LabelSession(start, announce);
  sessions.set(start.key, session);
  keysByRoute.set(caseRoute(start.address), start.key);
  announce();
  return session;
}

export function sessionAt(address: CaseAddress): LabelSession | undefined {
  return sessions.get(keysByRoute.get(caseRoute(address)) ?? "");
}

function isGone(error: unknown): boolean {
  return hasStatus(error, 404);
}

/** Edits that lost their way when the dataset was renamed go on with the very same label. */
function beginAt(address: CaseAddress, found: CaseLabel): LabelSession {
  const { key, caseId, documentHash, label, revision } = found;
  const stranded = [...sessions.values()].find(
    ({ address: old, state }) =>
      state.status.kind === "failed" &&
      isGone(state.status.error) &&
      old.caseId === caseId &&
      state.documentHash === documentHash &&
      state.stored.revision === revision,
  );
  const edited = stranded?.state.label ?? label;
  stranded?.discard();
  return begin({ key, address, documentHash, label: edited, stored: { label, revision } });
}

/** Opens the label's session, or brings the open one up to date. */
export async function openSession(address: CaseAddress): Promise<LabelSession> {
  const route = caseRoute(address);
  let session = sessionAt(address);
  if (!session) {
    const found = await fetchCaseLabel(address);
    // Edits that came through a reload do not know yet whether their address is gone.
    const namesakes = sessionsThatAre("saving").filter(
      (other) => other.address.caseId === found.caseId,
    );
    await Promise.all(namesakes.map((other) => other.flush()));
    session = sessions.get(found.key);
    if (!session) return beginAt(address, found);
    keysByRoute.set(route, found.key);
    announce();
  }
  session.address = address;
  try {
    await session.refresh();
  } catch (error) {
    // Nothing of a removed document is to stay on screen, unless it is work that is not saved.
    if (isGone(error) && session.state.status.kind === "saved")
      sessions.delete(keysByRoute.get(route) ?? "");
    announce();
    throw error;
  }
  return session;
}

export function sessionsThatAre(...kinds: readonly SaveStatus["kind"][]): LabelSession[] {
  return [...sessions.values()].filter(({ state }) => kinds.includes(state.status.kind));
}

readStashes().forEach(begin);

addEventListener("beforeunload", (event) => {
  const unsaved = sessionsThatAre("saving", "emptied", "failed", "conflict");
  for (const session of unsaved) void session.flush();
  if (unsaved.length > 0) event.preventDefault();
});
