import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, onFile } from "./file-error.ts";
import { sha256 } from "./hash.ts";

/*
 * Each contender makes an empty file whose name says who it is, and then looks for rivals. Whoever
 * sees a living one steps back. Nobody ever takes over another's file, so there is no race over a
 * dead holder's lock, and it is free at once rather than after a time-out.
 */

const HOST = sha256(hostname()).slice(0, 8);
const HEARTBEAT_MS = 5_000;
/** A process on another machine cannot be asked whether it lives, so its heartbeat decides. */
const SILENCE_MS = 30_000;

export interface Lock {
  release(): void;
}

/** Tells a process from a later one with the same id, on systems that say when it started. */
function startToken(processId: number): string {
  try {
    const stat = readFileSync(`/proc/${processId}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? "ended" : (fields[19] ?? "0");
  } catch {
    return "0";
  }
}

function isHolderAlive(directory: string, file: string): boolean {
  const [, host, processId, started] = file.split(".").at(-2)?.split("-") ?? [];
  if (host !== HOST) {
    const stats = statSync(join(directory, file), { throwIfNoEntry: false });
    return stats !== undefined && Date.now() - stats.mtimeMs < SILENCE_MS;
  }
  try {
    process.kill(Number(processId), 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
  return startToken(Number(processId)) === started;
}

function lockFiles(directory: string, name: string): string[] {
  return readdirSync(directory).filter(
    (file) => file.startsWith(`.${name}.`) && file.endsWith(".lock"),
  );
}

export function isLocked(directory: string, name: string): boolean {
  return lockFiles(directory, name).some((file) => isHolderAlive(directory, file));
}

function tryLock(directory: string, name: string): Lock | undefined {
  const holder = [randomBytes(4).toString("hex"), HOST, process.pid, startToken(process.pid)];
  const own = `.${name}.${holder.join("-")}.lock`;
  const path = join(directory, own);
  onFile("write", directory, () => writeFileSync(path, ""));
  for (const rival of lockFiles(directory, name).filter((file) => file !== own)) {
    if (isHolderAlive(directory, rival)) {
      rmSync(path, { force: true });
      return undefined;
    }
    rmSync(join(directory, rival), { force: true });
  }
  const heartbeat = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // The folder was removed, which the holder learns at its next write.
    }
  }, HEARTBEAT_MS).unref();
  return {
    release() {
      clearInterval(heartbeat);
      rmSync(path, { force: true });
    },
  };
}

/** Undefined if a living process still holds the lock after `patienceMs`. */
export async function acquireLock(
  directory: string,
  name: string,
  patienceMs: number,
): Promise<Lock | undefined> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const lock = tryLock(directory, name);
    if (lock || Date.now() >= deadline) return lock;
    // Two contenders can both step back; a random pause lets one of them win.
    await sleep(5 + Math.random() * 30);
  }
}
