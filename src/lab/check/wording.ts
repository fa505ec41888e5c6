import type { Span, TransitionDescription } from '../../brain/index.js';
import type { Way } from './parts.js';

/** The label of a guard or a figure that is a bare function. */
export const UNKNOWN = 'unknown';

export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

export function secondsText({ min, max }: Span): string {
  if (min === null || max === null) return '? s';
  return min === max ? `${rounded(min)} s` : `${rounded(min)} to ${rounded(max)} s`;
}

/** What sets a way off, such as `after 0.5 s if enraged`. */
export function causeText({ route, branch }: Pick<Way, 'route' | 'branch'>): string {
  const { since, branches } = route;
  const isFallback = branch.if === null && branches[0].if !== null;
  return [
    triggerText(route),
    since && `once ${secondsText(since.seconds)} since ${since.state} was ${since.mark}`,
    branch.if !== null && `if ${branch.if}`,
    isFallback && 'otherwise',
  ]
    .filter(Boolean)
    .join(', ');
}

export function triggerText({ trigger, event, seconds, if: guard }: TransitionDescription): string {
  const provided = guard === null ? '' : ` if ${guard}`;
  switch (trigger) {
    case 'guard':
      return guard === null ? 'at once' : `when ${guard}${seconds ? ` for ${secondsText(seconds)}` : ''}`;
    case 'timer':
      return `after ${secondsText(seconds as Span)}${provided}`;
    case 'event':
      return `on ${event}${provided}`;
    default:
      return trigger + provided;
  }
}

/** Such as `(when near → squat or jump)`. */
export function wayText(way: Way): string {
  return `(${causeText(way)} → ${way.targets.map(({ to }) => to.name).join(' or ')})`;
}
