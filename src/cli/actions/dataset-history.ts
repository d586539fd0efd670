import { InputError } from "../../core/input-error.ts";
import { type LabelVersion, labelHistory, restoreLabel } from "../../datasets/restore-label.ts";
import { oneLine } from "../../report/formats/plain-text.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";

function describeVersion({ version, savedAt, by, changes, isCurrent }: LabelVersion): string[] {
  const head = `${version}  ${savedAt.slice(0, 19).replace("T", " ")} UTC  ${oneLine(by)}`;
  return [
    isCurrent ? `${head} (current)` : head,
    ...(changes ?? ["It cannot be read."]).map((change) => `     ${oneLine(change)}`),
  ];
}

export const history: Action<{ readonly case: string }> = async (session, flags, [name = ""]) => {
  const { versions } = labelHistory(await session.workspace(), name, flags.case);
  session.result(
    { versions },
    () => versions.flatMap(describeVersion).join("\n") || "It has no label yet.",
  );
  return EXIT.done;
};

export const restore: Action<{ readonly case: string; readonly to: number }> = async (
  session,
  flags,
  [name = ""],
) => {
  const outcome = await restoreLabel(await session.workspace(), name, flags.case, flags.to);
  if (outcome.kind === "conflict") {
    throw new InputError(
      `The label of "${flags.case}" has just been changed, so nothing was restored. Look at its history again.`,
    );
  }
  session.result(
    { restored: flags.to, revision: outcome.revision },
    () => `Restored version ${flags.to}. The version that it replaced is in the history.`,
  );
  return EXIT.done;
};
