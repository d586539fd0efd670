import { type ChildProcess, fork } from "node:child_process";

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

const HOST = new URL("./command-host.mjs", import.meta.url);

const idle: ChildProcess[] = [];

/** Runs the built command in a process that earlier commands may have used. It ends with this one. */
export function runInHost(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const host =
    idle.pop() ?? fork(HOST, { execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
  return new Promise<Finished>((resolve, reject) => {
    const died = (code: number | null) => reject(new Error(`The command's host exited ${code}.`));
    host.once("exit", died);
    host.once("message", ({ isSpent, ...finished }: Finished & { isSpent: boolean }) => {
      host.off("exit", died);
      if (isSpent) host.kill("SIGKILL");
      else idle.push(host);
      resolve(finished);
    });
    host.send({ args, cwd, env });
  });
}
