import "./activity-line.css";
import { type ReactNode, useEffect, useState } from "react";
import { mostDelayed } from "../../core/stage-activity.ts";
import { describeActivity, LONG_WAIT_MS } from "../../runner/describe-activity.ts";
import type { Activity } from "../../server/server-events.ts";
import { useLive } from "../api/live.ts";

interface ActivityLineProps {
  readonly of: (activity: Activity) => boolean;
  /** What the user can do, said once the wait is long or a service has failed. */
  readonly advice?: string;
}

function Ticking({
  activity,
  advice,
}: {
  readonly activity: Activity;
  readonly advice?: string;
}): ReactNode {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const now = Date.now();
  const isHeldUp = activity.wait?.fault !== undefined || now - activity.startedAt >= LONG_WAIT_MS;
  return (
    <span className={`strip activity ${isHeldUp ? "notice warn" : "muted"}`}>
      <span className="spinner" />
      <span>
        {describeActivity(activity, now)} {isHeldUp && advice}
      </span>
    </span>
  );
}

/** Of the stages at work, the one that is held up most: for how long, at which attempt and why. */
export function ActivityLine({ of, advice }: ActivityLineProps): ReactNode {
  const activity = mostDelayed(useLive((live) => live.activities).filter(of));
  return activity ? <Ticking activity={activity} advice={advice} /> : null;
}
