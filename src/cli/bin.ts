#!/usr/bin/env node
import { EXIT } from "./exit-codes.ts";
import { main } from "./main.ts";

// Libraries and users' strategies log as they please, and stdout is for results alone.
console.log = console.info = console.debug = console.error;
let outputFault: Error | undefined;
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop listening, which is no fault.
  if (error.code !== "EPIPE") outputFault ??= error;
});
process.stderr.on("error", () => {});

const exitCode = await main(process.argv.slice(2));
await new Promise((resolve) => process.stdout.write("", () => setImmediate(resolve)));
const complaint = outputFault
  ? `Error: The output could not be written: ${outputFault.message}\n`
  : "";
// A strategy that timed out may still hold a timer or a socket, so the exit is explicit.
process.stderr.write(complaint, () =>
  process.exit(exitCode || (outputFault ? EXIT.badInput : EXIT.done)),
);
