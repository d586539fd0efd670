import { writeFileSync } from "node:fs";

export const processId = () => process.pid;

export const crash = () => process.kill(process.pid, "SIGKILL");

export function hang(pidFile: string) {
  writeFileSync(pidFile, String(process.pid));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

export function folder() {
  return process.cwd();
}
