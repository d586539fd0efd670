import type { StrategyProfile } from "../core/strategy.ts";
import { printable } from "../report/formats/plain-text.ts";
import type { Workspace } from "../store/workspace.ts";
import { EXIT } from "./exit-codes.ts";

export interface GlobalOptions {
  readonly workspace?: string;
  readonly json?: boolean;
  readonly debug?: boolean;
}

/** What an action may use of the process: results go to stdout, and all else to stderr. */
export class Session {
  readonly options: GlobalOptions;
  /** Set once a signal has asked the command to stop. */
  signalExitCode: number | undefined;
  #workspace: Promise<Workspace> | undefined;
  #redact = (text: string): string => text;

  constructor(options: GlobalOptions) {
    this.options = options;
  }

  workspace(): Promise<Workspace> {
    this.#workspace ??= this.#open();
    return this.#workspace;
  }

  print(text: string): void {
    process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
  }

  /** Prints JSON under `--json`, and otherwise the text. */
  result(data: unknown, toText: () => string): void {
    this.print(this.options.json ? JSON.stringify(data, null, 2) : printable(toText()));
  }

  note(text: string): void {
    process.stderr.write(`${printable(this.#redact(text))}\n`);
  }

  warn(...warnings: readonly string[]): void {
    for (const warning of warnings) this.note(`Warning: ${warning}`);
  }

  /** What a user should know of these strategies before anything is sent. */
  announce(...profiles: readonly StrategyProfile[]): void {
    for (const route of new Set(profiles.flatMap(({ routes = [] }) => routes))) this.note(route);
    this.warn(...new Set(profiles.flatMap(({ warnings }) => warnings)));
  }

  /** For commands that can stop cleanly. A second signal ends the process at once. */
  interruption(): AbortSignal {
    const controller = new AbortController();
    for (const name of ["SIGINT", "SIGTERM"] as const) {
      process.on(name, () => {
        if (controller.signal.aborted) process.exit(EXIT[name]);
        this.signalExitCode = EXIT[name];
        controller.abort();
      });
    }
    return controller.signal;
  }

  async #open(): Promise<Workspace> {
    const { openWorkspace } = await import("../project/open-workspace.ts");
    const { createRedactor } = await import("../store/secrets.ts");
    const workspace = await openWorkspace(this.options.workspace);
    this.#redact = createRedactor(workspace.environment);
    return workspace;
  }
}
