import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { CaseFailure } from "../../core/failure.ts";
import { messageOf } from "../../core/input-error.ts";
import type { TaskReply, TaskRequest } from "./protocol.ts";

// A thread of its own, because a worker stuck in native code would never see its parent go.
const WATCHDOG = `
  const parent = require("node:worker_threads").workerData;
  setInterval(() => {
    try {
      if (process.ppid === parent) return process.kill(parent, 0);
    } catch {}
    process.kill(process.pid, "SIGKILL");
  }, 500);
`;

async function perform({ module, name, input }: TaskRequest): Promise<TaskReply> {
  try {
    const output: unknown = await (await import(module))[name](input);
    return { status: "done", output };
  } catch (error) {
    const kind = error instanceof CaseFailure ? error.kind : "crash";
    return { status: "failed", kind, message: messageOf(error) };
  }
}

// Node 20 optimises WebAssembly so eagerly that it spends more on Tesseract's start-up code than it wins.
setFlagsFromString("--wasm-tiering-budget=30000000");
new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: process.ppid }).unref();
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C reaches the whole process group. Dying of it would record a cancelled case as crashed.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("message", async (request: TaskRequest) => process.send?.(await perform(request)));
