import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { CaseFailure } from "../../core/failure.ts";
import { entryModule } from "../../store/package-files.ts";
import type { TaskReply, TaskRequest } from "./protocol.ts";

function nodeArguments(entry: string): string[] {
  if (!entry.endsWith(".ts")) return [];
  return ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href];
}

/** A process and not a thread: native OCR code cannot be interrupted, or crash alone, in a thread. */
export class WorkerProcess {
  readonly #child: ChildProcess;
  #isAlive = true;
  #onDeath: ((how: string) => void) | undefined;

  constructor() {
    const entry = fileURLToPath(entryModule("documents/workers/worker-main"));
    this.#child = fork(entry, {
      // It outlives the call that started it, whose folder may be deleted. Tasks name absolute paths.
      cwd: dirname(entry),
      execArgv: nodeArguments(entry),
      serialization: "advanced",
      // The OCR libraries chatter on both streams.
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Without the limit, glibc keeps freed image buffers in an arena for each thread.
      env: { MALLOC_ARENA_MAX: "2", ...process.env },
    });
    const die = (how: string): void => {
      this.#isAlive = false;
      this.#onDeath?.(how);
    };
    this.#child.on("exit", (code, signal) => die(signal ?? `exit code ${code}`));
    this.#child.on("error", (error) => die(error.message));
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  /** One task at a time. The worker keeps its parent running only while it has one. */
  async perform(request: TaskRequest, signal: AbortSignal | undefined): Promise<TaskReply> {
    const abort = (): void => this.kill();
    signal?.addEventListener("abort", abort);
    this.#child.ref();
    this.#child.channel?.ref();
    try {
      return await new Promise<TaskReply>((resolve, reject) => {
        this.#onDeath = (how) => {
          const crash = new CaseFailure("crash", `The worker reading the document died (${how}).`);
          reject(signal?.aborted ? signal.reason : crash);
        };
        this.#child.once("message", (reply) => resolve(reply as TaskReply));
        this.#child.send(request);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#onDeath = undefined;
      this.#child.unref();
      this.#child.channel?.unref();
    }
  }

  kill(): void {
    this.#isAlive = false;
    this.#child.kill("SIGKILL");
  }
}
