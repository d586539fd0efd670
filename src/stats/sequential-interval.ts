/*
 * A 95% interval that may be read after every document. It is the narrowest that two bounds have
 * given so far, and their errors add up to 5%:
 *
 * - 4% go to O'Brien and Fleming's bound, for a look after each document up to the planned number.
 *   It is strict early and nearly a fixed test at the end, so looking costs little power.
 * - 1% goes to Robbins's normal mixture, which holds for ever. It ends a lopsided duel early, and
 *   is all that is left to whoever goes on past the plan.
 */

/** A Brownian motion passes this, up or down, before time 1 with a chance of 4%. */
const PLANNED_DEVIATE = 2.3264;
const ENDLESS_LEVEL = 0.01;
/** The mixture is tightest at some ten times this many documents. */
const MIXTURE_DOCUMENTS = 10;

export interface Draw {
  readonly value: number;
  /** The most that the value could have been, up or down. It is known before the value is. */
  readonly stake: number;
}

export interface Plan {
  /** How many draws were planned before any was seen. */
  readonly draws: number;
  /** Over all that could be drawn. */
  readonly meanSquareStake: number;
}

export interface Interval {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

/** How far a sum of so many draws of variance 1 may stray. */
function boundAfter(draws: number, planned: number): number {
  const time = draws + MIXTURE_DOCUMENTS;
  const endless = Math.sqrt(time * Math.log(time / MIXTURE_DOCUMENTS / ENDLESS_LEVEL ** 2));
  return draws <= planned ? Math.min(endless, PLANNED_DEVIATE * Math.sqrt(planned)) : endless;
}

/** For the values' sum as a share of the stakes' sum, from -1 to 1. The draws are in random order. */
export function sequentialInterval(draws: readonly Draw[], plan: Plan): Interval {
  let [values, stakes, squareValues, squareStakes] = [0, 0, 0, 0];
  let [low, high] = [-1, 1];
  for (const [index, { value, stake }] of draws.entries()) {
    const drawn = index + 1;
    values += value;
    stakes += stake;
    squareValues += value ** 2;
    squareStakes += stake ** 2;
    // One draw that goes wholly to a side is added, so that a row of ties does not pass for certainty.
    const usual = squareStakes / drawn;
    const onesidedness = (squareValues + usual) / (squareStakes + usual);
    // A rare failed document may outweigh many slips. Its stake counts before any has been drawn.
    const variance = onesidedness * Math.max(usual, plan.meanSquareStake);
    const margin = boundAfter(drawn, plan.draws) * Math.sqrt(variance);
    low = Math.max(low, (values - margin) / stakes);
    high = Math.min(high, (values + margin) / stakes);
  }
  const estimate = stakes > 0 ? values / stakes : 0;
  return { estimate, low: Math.min(low, estimate), high: Math.max(high, estimate) };
}
