/** A deletion or a renaming, in words that the terminal and the browser both show. */
export interface ChangePreview {
  readonly question: string;
  /** Exactly what goes or changes. */
  readonly effects: readonly string[];
  /** What it leaves as it is, and the user may have to see to. */
  readonly remarks: readonly string[];
}

export interface ChangeOptions {
  /** Changes nothing, and only tells what would change. */
  readonly dryRun?: boolean | undefined;
  /** Asked before anything changes. Without it, the change is made. */
  readonly confirm?: ((preview: ChangePreview) => boolean | Promise<boolean>) | undefined;
}

export type ChangeOutcome<Facts = unknown> = Facts & ChangePreview & { readonly done: boolean };

export interface ChangePlan<Facts> {
  readonly preview: Facts & ChangePreview;
  apply(): void | Promise<void>;
}

export async function carryOut<Facts>(
  plan: () => ChangePlan<Facts> | Promise<ChangePlan<Facts>>,
  { dryRun, confirm }: ChangeOptions,
): Promise<ChangeOutcome<Facts>> {
  const first = await plan();
  if (dryRun || (confirm && !(await confirm(first.preview)))) {
    return { ...first.preview, done: false };
  }
  // A run may have started while the question stood on the screen.
  const { preview, apply } = confirm ? await plan() : first;
  await apply();
  return { ...preview, done: true };
}
