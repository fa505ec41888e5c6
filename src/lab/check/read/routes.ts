import { show } from '../../../core/index.js';
import { destinations } from '../parts.js';
import { branchText, rounded, secondsText, wayText } from '../wording.js';
import { longestVisit } from './endings.js';
import type { Fault, ReadingRule } from './fault.js';
import { outcomesOf } from './outcomes.js';

const MENDS = {
  state: {
    done: 'Call finish() from one of its hooks, or give it a final state inside.',
    failed: `Call fail() from one of its hooks, or give it a state inside with final: 'failed'.`,
  },
  tree: {
    done: 'Let its tree succeed: look for a "loop", or a leaf with no end.',
    failed: 'Let its tree fail, by a condition, a "while" or a "timeout" that no "loop" is around.',
  },
};

/** Moves that a state lists and never picks. A 0 in one phase's table is fine if another's has the move. */
export const zeroWeights: ReadingRule = ({ parts }) =>
  parts.flatMap(({ edges, where }) => {
    const offered = edges.flatMap(destinations);
    return edges.flatMap((way) =>
      way.targets
        .filter(({ to }) => !offered.includes(to))
        .map(
          ({ to }): Fault => ({
            rule: 'zero-weight',
            severity: 'warning',
            where,
            message: `it never picks ${show(to.name)} (${branchText(way)}), whose weight is 0. Give it a weight, or take it out of the pick.`,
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

/** `done` and `failed` routes of states that cannot end that way. */
export const neverDone: ReadingRule = ({ parts }) =>
  parts.flatMap((part) => {
    const { done, failed } = outcomesOf(part);
    const takesFailures = !part.body.transitions.some(({ trigger }) => trigger === 'failed');
    const causes = {
      done:
        !done && !(failed && takesFailures) && (failed ? 'this state can only fail' : 'nothing completes this state'),
      failed: !failed && 'nothing makes this state fail',
    };
    return (['done', 'failed'] as const).flatMap((end): Fault[] => {
      const closes = part.edges.filter(({ route }) => route.trigger === end);
      if (closes.length === 0 || !causes[end]) return [];
      const message = `${wayText(closes[0])} is never taken, because ${causes[end]}. ${MENDS[part.body.run?.type === 'node' ? 'tree' : 'state'][end]}`;
      return [{ rule: 'never-done', severity: 'error', where: part.where, message, closes }];
    });
  });
