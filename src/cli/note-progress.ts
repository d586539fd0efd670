import type { Session } from "./session.ts";

const NOTE_EVERY_MS = 3000;

/** Says how far slow work has come, every few seconds. */
export function noteProgress(session: Session): (done: number, total: number) => void {
  let notedAt = Date.now();
  return (done, total) => {
    if (Date.now() - notedAt < NOTE_EVERY_MS) return;
    notedAt = Date.now();
    session.note(`${done}/${total} done`);
  };
}
