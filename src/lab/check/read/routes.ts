import { show } from '../../../core/index.js';
import { destinations } from '../parts.js';
import { branchText, rounded, secondsText, edgeText } from '../wording.js';
import { maxActiveSeconds } from './endings.js';
import type { StaticFinding, StaticRule } from './fault.js';
import { outcomesOf } from './outcomes.js';

const ADVICE = {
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
export const zeroWeights: StaticRule = ({ parts }) =>
  parts.flatMap(({ edges, where }) => {
    const offered = edges.flatMap(destinations);
    return edges.flatMap((edge) =>
      edge.targets
        .filter(({ to }) => !offered.includes(to))
        .map(
          ({ to }): StaticFinding => ({
            rule: 'zero-weight',
            severity: 'warning',
            where,
            message: `it never picks ${show(to.name)} (${branchText(edge)}), whose weight is 0. Give it a weight, or take it out of the pick.`,
          }),
        ),
    );
  });

/** Cues that are due after a timer has ended their state. */
export const lateCues: StaticRule = ({ parts }) =>
  parts.flatMap((part) =>
    part.body.cues
      .filter(({ min }) => min !== null && min > maxActiveSeconds(part))
      .map(
        (cue): StaticFinding => ({
          rule: 'late-cue',
          severity: 'error',
          where: part.where,
          message: `its cue at ${secondsText(cue)} never runs, because a timer ends it within ${rounded(maxActiveSeconds(part))} s. Bring the cue forward, or lengthen the timer.`,
        }),
      ),
  );

/** `done` and `failed` routes of states that cannot end that way. */
export const neverDone: StaticRule = ({ parts }) =>
  parts.flatMap((part) => {
    const { done, failed } = outcomesOf(part);
    const takesFailures = !part.body.transitions.some(({ trigger }) => trigger === 'failed');
    const causes = {
      done:
        !done && !(failed && takesFailures) && (failed ? 'this state can only fail' : 'nothing completes this state'),
      failed: !failed && 'nothing makes this state fail',
    };
    return (['done', 'failed'] as const).flatMap((end): StaticFinding[] => {
      const disables = part.edges.filter(({ route }) => route.trigger === end);
      if (disables.length === 0 || !causes[end]) return [];
      const message = `${edgeText(disables[0])} is never taken, because ${causes[end]}. ${ADVICE[part.body.run?.type === 'node' ? 'tree' : 'state'][end]}`;
      return [{ rule: 'never-done', severity: 'error', where: part.where, message, disables }];
    });
  });
