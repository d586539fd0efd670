import { randomBytes } from "node:crypto";
import { appendFileSync, closeSync, mkdirSync, openSync, truncateSync } from "node:fs";
import { InputError } from "../core/input-error.ts";
import { fileError, onFile } from "./file-error.ts";
import type { Lock } from "./file-lock.ts";
import type { CaseResult, RunMetadata } from "./run-format.ts";
import { RunLog, resultsPath } from "./run-log.ts";
import { listRuns, lockRun, metadataPath } from "./run-store.ts";
import { RunTimings } from "./run-timings.ts";
import { resultsDirectory, type WorkspaceFolder } from "./workspace.ts";
import { writeJsonFile } from "./write-file.ts";

export function createRunId(strategyId: string, createdAt: Date): string {
  const time = createdAt.toISOString().replace(/[-:]/g, "").replace("T", "-").slice(0, 15);
  const slug = strategyId.replace(/[^a-z0-9]+/gi, "-").slice(0, 32);
  return `${time}-${slug}-${randomBytes(3).toString("hex")}`;
}

type JobState = Pick<CaseResult["metadata"], "status" | "error">;

/** The one writer of a run. Each result is on disk when `append` returns. */
export class RunWriter {
  /** What the run held when it was opened. */
  readonly stored: RunLog<JobState>;
  readonly #workspace: WorkspaceFolder;
  readonly #lock: Lock;
  readonly #path: string;
  readonly #descriptor: number;
  readonly #timings = new RunTimings();
  readonly #modelsAnswered: Set<string>;
  #metadata: RunMetadata;
  /** A full disk can leave half a line, to which the next must not be glued. */
  #isTorn = false;

  /** Starts a new run or continues a stored one. */
  static async open(workspace: WorkspaceFolder, metadata: RunMetadata): Promise<RunWriter> {
    const directory = resultsDirectory(workspace, metadata.id);
    onFile("write", directory, () => mkdirSync(directory, { recursive: true }));
    const lock = await lockRun(workspace, metadata.id);
    if (!lock) {
      throw new InputError(
        `The run ${metadata.id} is being written by another process. Wait for it to finish, or stop it.`,
      );
    }
    try {
      return new RunWriter(workspace, metadata, lock);
    } catch (error) {
      lock.release();
      throw fileError("write", directory, error);
    }
  }

  private constructor(workspace: WorkspaceFolder, metadata: RunMetadata, lock: Lock) {
    this.#workspace = workspace;
    this.#lock = lock;
    this.#metadata = metadata;
    this.#modelsAnswered = new Set(metadata.modelsAnswered);
    this.#path = resultsPath(workspace, metadata.id);
    this.#save({ status: "running", stopReason: undefined, finishedAt: undefined });
    this.stored = new RunLog(workspace, metadata.id, ({ result }) => this.#note(result));
    this.stored.refresh();
    // Or the next line would be glued to the last, and both be lost.
    const { openEnd } = this.stored;
    if (openEnd?.isWhole) appendFileSync(this.#path, "\n");
    else if (openEnd) truncateSync(this.#path, openEnd.offset);
    this.#descriptor = openSync(this.#path, "a");
  }

  get metadata(): RunMetadata {
    return this.#metadata;
  }

  append(result: CaseResult): void {
    try {
      appendFileSync(this.#descriptor, `${this.#isTorn ? "\n" : ""}${JSON.stringify(result)}\n`);
      this.#isTorn = false;
    } catch (error) {
      this.#isTorn = true;
      throw fileError("write", this.#path, error);
    }
    this.#note(result);
  }

  /** Without a reason, the run is complete. */
  close(stopReason?: string): void {
    try {
      closeSync(this.#descriptor);
      this.#save({
        status: stopReason === undefined ? "complete" : "incomplete",
        stopReason,
        finishedAt: new Date().toISOString(),
        modelsAnswered: [...this.#modelsAnswered].sort(),
      });
      const timingsPath = resultsDirectory(this.#workspace, this.#metadata.id, "timings.json");
      writeJsonFile(timingsPath, this.#timings.summary());
    } finally {
      this.#lock.release();
    }
  }

  #save(changes: Partial<RunMetadata>): void {
    this.#metadata = { ...this.#metadata, ...changes };
    writeJsonFile(metadataPath(this.#workspace, this.#metadata.id), this.#metadata);
    listRuns(this.#workspace);
  }

  #note({ metadata }: CaseResult): JobState {
    this.#timings.add(metadata.stages);
    for (const { answeredBy } of metadata.stages) {
      if (answeredBy) this.#modelsAnswered.add(answeredBy);
    }
    return { status: metadata.status, error: metadata.error };
  }
}
