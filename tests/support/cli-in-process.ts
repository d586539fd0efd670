import { vi } from "vitest";
import { main } from "../../src/cli/main.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * The command without the start of a process, for tables of many cases. Await one call at a time.
 * Words are split at spaces, and `""` is an empty one.
 */
export function cliIn(cwd: string, env: Record<string, string | undefined> = {}) {
  return async (command: string) => {
    const output = { stdout: "", stderr: "" };
    const spies = (["stdout", "stderr"] as const).map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => {
        output[name] += text;
        return true;
      }),
    );
    const listeners = SIGNALS.flatMap((name) => process.listeners(name));
    const before = process.cwd();
    process.chdir(cwd);
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    try {
      const code = await main(command.split(" ").map((word) => (word === '""' ? "" : word)));
      return { code, ...output, json: () => JSON.parse(output.stdout) };
    } finally {
      vi.unstubAllEnvs();
      process.chdir(before);
      for (const spy of spies) spy.mockRestore();
      for (const name of SIGNALS) {
        for (const added of process.listeners(name))
          if (!listeners.includes(added)) process.off(name, added);
      }
    }
  };
}
