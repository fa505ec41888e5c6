import { show } from '../../../core/index.js';
import { destinations, type Part } from '../parts.js';
import { causeText, rounded, secondsText, wayText } from '../wording.js';
import { longestVisit, runsCode } from './endings.js';
import type { Fault, ReadingRule } from './fault.js';

/** Moves that a state lists and never picks. A 0 in one phase's table is fine if another's has the move. */
export const zeroWeights: ReadingRule = ({ parts }) =>
  parts.flatMap(({ ways, where }) => {
    const offered = ways.flatMap(destinations);
    return ways.flatMap((way) =>
      way.targets
        .filter(({ to }) => !offered.includes(to))
        .map(
          ({ to }): Fault => ({
            rule: 'zero-weight',
            severity: 'warning',
            where,
            message: `it never picks ${show(to.name)} (${causeText(way)}), whose weight is 0. Give it a weight, or take it out of the pick.`,
          }),
        ),
    );
  });

/** Cues that are due after a timer has ended their state. */
export const lateCues: ReadingRule = ({ parts }) =>
  parts.flatMap((part) =>
    part.body.cues
      .filter(({ min }) => min !== null && min > longestVisit(part))
      .map(
        (cue): Fault => ({
          rule: 'late-cue',
          severity: 'error',
          where: part.where,
          message: `its cue at ${secondsText(cue)} never runs, because a timer ends it within ${rounded(longestVisit(part))} s. Bring the cue forward, or lengthen the timer.`,
        }),
      ),
  );

/** `done` routes of states that nothing can complete. */
export const neverDone: ReadingRule = ({ parts }) =>
  parts.flatMap((part): Fault[] => {
    const closes = part.ways.filter(({ route }) => route.trigger === 'done');
    if (closes.length === 0 || canComplete(part)) return [];
    return [
      {
        rule: 'never-done',
        severity: 'error',
        where: part.where,
        message: `${wayText(closes[0])} is never taken, because nothing completes this state. Call finish() from one of its hooks, or give it a final state inside.`,
        closes,
      },
    ];
  });

function canComplete(part: Part): boolean {
  const { body, inner, selector } = part;
  if (selector) return false;
  if (runsCode(part)) return true;
  return body.parallel || body.run ? inner.every(canComplete) : inner.some((state) => state.body.final);
}
