// Runs one built command after another, which spares each the half second that loading takes.
import { main } from "../../dist/cli/main.js";

const SIGNALS = ["SIGINT", "SIGTERM"];

console.log = console.info = console.debug = console.error;

let output;
for (const name of ["stdout", "stderr"]) {
  process[name].write = (text, ...rest) => {
    output[name] += text;
    rest.find((argument) => typeof argument === "function")?.();
    return true;
  };
}

/** A strategy that timed out may still hold a timer or a socket, which only an exit ends. */
function isStillAtWork() {
  return process.getActiveResourcesInfo().some((kind) => kind !== "PipeWrap");
}

process.on("disconnect", () => process.exit());
process.on("message", async ({ args, cwd, env }) => {
  output = { stdout: "", stderr: "" };
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  const code = await main(args);
  for (const name of SIGNALS) process.removeAllListeners(name);
  await new Promise((resolve) => setImmediate(resolve));
  process.send({ code, ...output, isSpent: isStillAtWork() });
});
