import type { ReactNode } from "react";
import { describeGain } from "../../../decide/duel/duel-sections.ts";
import type { Gain } from "../../../decide/duel/duel-verdict.ts";
import { percent } from "../../report/place-on-page.ts";

const TONES: Readonly<Record<Gain["verdict"], string>> = {
  better: "good",
  worse: "bad",
  pending: "info",
  unclear: "info",
};

/** Each interval about the line of no difference. There is a verdict once it no longer touches that. */
export function GainChart({ rows, critical }: Record<"rows" | "critical", Gain>): ReactNode {
  const reach = 1.1 * Math.max(...[rows, critical].flatMap(({ low, high }) => [-low, high]));
  const placeOf = (gain: number): number => 0.5 + gain / reach / 2;
  return (
    <div className="gain-chart">
      <span />
      <span className="strip muted small">
        <span className="spacer">A is better</span>B is better
      </span>
      {Object.entries({ "Right rows": rows, "Critical errors": critical }).map(([name, gain]) => [
        <span key={name}>{name}</span>,
        <span
          key={`${name} track`}
          className={`track ${TONES[gain.verdict]}`}
          role="img"
          aria-label={describeGain(gain)}
        >
          <span
            className="interval"
            style={{ left: percent(placeOf(gain.low)), right: percent(1 - placeOf(gain.high)) }}
          />
          <span className="estimate" style={{ left: percent(placeOf(gain.difference)) }} />
        </span>,
      ])}
    </div>
  );
}
