import type { JSX } from 'preact';
import type { NodeDescription } from '../../brain/index.js';
import { curveInput, curveOutput, type Score } from '../../brain/internal.js';
import { factorText, spanText } from '../../lab/internal.js';
import { numberText } from '../text.js';

type OptionScoring = NonNullable<NodeDescription['score']>;
type Factor = OptionScoring['factors'][number];
type FactorScore = Score['factors'][number];

const PLOT = { width: 36, height: 12, steps: 24 };

/** An option's score beside its rivals', and what each factor gave to it. */
export function Scoring({
  option: { weight, factors },
  score,
  rivals,
  isStale,
}: {
  readonly option: OptionScoring;
  readonly score: Score | undefined;
  readonly rivals: readonly (Score | undefined)[];
  /** Its selector is not running, so these are the last scores that it gave. */
  readonly isStale: boolean;
}): JSX.Element {
  const best = Math.max(1, ...rivals.map((rival) => rival?.total ?? 0));
  return (
    <div class={isStale ? 'scoring stale' : 'scoring'}>
      <label title="Its weight times its factors, and the inertia while it runs">
        <span>score{(weight.min !== 1 || weight.max !== 1) && `, weight ${spanText(weight, numberText)}`}</span>
        <progress value={score?.total ?? 0} max={best} />
        <samp>{score?.total.toFixed(2) ?? '?'}</samp>
      </label>
      {factors.map((factor, i) => {
        const measured = score?.factors[i];
        return (
          <p key={factor.name} title={factorText(factor)}>
            <span>{factor.name}</span>
            <samp>{measured && numberText(measured.input).replace('Infinity', '∞')}</samp>
            <Curve factor={factor} measured={measured} />
            <samp class={measured?.output === 0 ? 'failed' : undefined}>{measured?.output.toFixed(2)}</samp>
          </p>
        );
      })}
    </div>
  );
}

/** The measure grows to the right, so a factor for which less is better slopes down. */
function Curve({
  factor,
  measured,
}: {
  readonly factor: Factor;
  readonly measured: FactorScore | undefined;
}): JSX.Element {
  const { width, height, steps } = PLOT;
  const [from, to] = [factor.from.min, factor.to.min];
  // Where a guard moves an end, the measure has no one place on the curve.
  const isFixed = from === factor.from.max && to === factor.to.max;
  const xOf = (share: number): number => width * (from !== null && to !== null && to < from ? 1 - share : share);
  const points = Array.from(
    { length: steps + 1 },
    (_, i) => `${xOf(i / steps)},${height * (1 - curveOutput(factor.curve, i / steps))}`,
  );
  return (
    <svg viewBox={`-2 -2 ${width + 4} ${height + 4}`} role="img" aria-label={factorText(factor)}>
      <polyline points={points.join(' ')} />
      {measured && isFixed && from !== null && to !== null && (
        <circle cx={xOf(curveInput(measured.input, from, to))} cy={height * (1 - measured.output)} r={2} />
      )}
    </svg>
  );
}
