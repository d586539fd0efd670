/** Why a stage is not getting on: it awaits a service's answer, or tries again after a fault. */
export interface StageWait {
  readonly service: string | undefined;
  /** From 1. During a pause, the attempt that comes next. */
  readonly attempt: number;
  readonly mostAttempts: number;
  /** What ended the attempt before. */
  readonly fault: { readonly isOutage: boolean; readonly message: string } | undefined;
  /** During a pause, when it ends. */
  readonly retryAt?: number;
}

/** A stage while it is at work. Each report replaces the last one of the same `id`. */
export interface StageActivity {
  /** Unique in the process, since a case may run several stages of one name at once. */
  readonly id: number;
  readonly stage: string;
  readonly startedAt: number;
  /** The time-out of its case. */
  readonly timeoutMs: number;
  readonly wait: StageWait | undefined;
  readonly isOver: boolean;
}

/** The one that most needs telling: a retry before a wait before plain work, and then the oldest. */
export function mostDelayed<Activity extends StageActivity>(
  activities: Iterable<Activity>,
): Activity | undefined {
  const attemptOf = ({ wait }: StageActivity): number => wait?.attempt ?? 0;
  return [...activities].sort(
    (first, second) => attemptOf(second) - attemptOf(first) || first.startedAt - second.startedAt,
  )[0];
}
