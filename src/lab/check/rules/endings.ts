// Static rules about how states and trees end: cues that come too late, ends that never come, and ends that nothing
// handles.
import { edgeText, rounded, secondsText } from '../../labels.js';
import { isEndless, type KindInfo, type PartInfo } from '../../parts.js';
import type { Coverage } from '../coverage.js';
import type { StaticFinding, StaticRule } from '../finding.js';
import { maxActiveSeconds, type Outcomes, outcomesOf } from './outcomes.js';

const ENDS = ['done', 'failed'] as const;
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

/** Finds cues that are due only after a timer has ended their state. */
export const lateCues: StaticRule = ({ parts }) =>
  parts.flatMap((part) =>
    part.body.cues
      .filter(({ min }) => min !== null && min > maxActiveSeconds(part))
      .map((cue): StaticFinding => {
        const message = `its cue at ${secondsText(cue)} never runs, because a timer ends it within ${rounded(maxActiveSeconds(part))} s. Bring the cue forward, or lengthen the timer.`;
        return { rule: 'late-cue', severity: 'error', where: part.where, message };
      }),
  );

/** Finds the `done` and `failed` routes of states that cannot end in that way. */
export const neverDone: StaticRule = ({ parts }) =>
  parts.flatMap((part) => {
    const { done, failed } = outcomesOf(part);
    const takesFailures = !part.body.transitions.some(({ trigger }) => trigger === 'failed');
    const causes = {
      done:
        !done && !(failed && takesFailures) && (failed ? 'this state can only fail' : 'nothing completes this state'),
      failed: !failed && 'nothing makes this state fail',
    };
    return ENDS.flatMap((end): StaticFinding[] => {
      const disables = part.edges.filter(({ route }) => route.trigger === end);
      if (disables.length === 0 || !causes[end]) return [];
      const message = `${edgeText(disables[0])} is never taken, because ${causes[end]}. ${ADVICE[part.body.run?.type === 'node' ? 'tree' : 'state'][end]}`;
      return [{ rule: 'never-done', severity: 'error', where: part.where, message, disables }];
    });
  });

/** Finds trees and states that end with no route to handle it, which leaves their creature standing still. */
export function unhandledEnds(kindInfo: KindInfo, live: readonly PartInfo[], coverage: Coverage): StaticFinding[] {
  // A projectile flies on when its brain is done.
  if (kindInfo.isProjectile) return [];
  return live.flatMap((part): StaticFinding[] => {
    const { node, parent, where, name } = part;
    const fault = { rule: 'unheeded-end', severity: 'warning', where } as const;
    if (node && !parent) return unhandledBrainEnd(kindInfo, coverage);
    const isTree = node !== undefined && name === null && !isEndless(node);
    if (!isTree && !mentionsFailure(part)) return [];
    const outcomes = outcomesOf(part, false);
    const [end, other] = ENDS.filter((each) => outcomes[each] && !isHandled(part, each));
    if (!end) return [];
    const verb = other ? 'end' : end === 'done' ? 'succeed' : 'fail';
    const message = isTree
      ? `its tree can ${verb}, and then nothing happens. Give the tree "loop", or this state a "${end}" route.`
      : `this state can ${verb}, and no route waits for that. Give it a "${end}" route.`;
    return [{ ...fault, message }];
  });
}

/**
 * Checks a brain that is one tree. The tree may be meant to end only when its creature dies, and the runs show whether
 * it does.
 */
function unhandledBrainEnd({ name, root }: KindInfo, coverage: Coverage): StaticFinding[] {
  const loops = root.node !== undefined && isEndless(root.node);
  const hasEnded = coverage.finishedAlive.has(name);
  const { done, failed } = outcomesOf(root, false);
  if (!hasEnded && (coverage.kinds.has(name) || loops || !(done || failed))) return [];
  const advice = loops ? 'Move what ends the outermost node to a node inside it.' : 'Give the tree "loop".';
  const message = `its tree ${hasEnded ? 'ended in a run while it lived' : 'can end'}, and then it does nothing for good. ${advice}`;
  return [{ rule: 'unheeded-end', severity: hasEnded ? 'error' : 'warning', where: root.where, message }];
}

/**
 * Whether a state has a `failed` route or a failed final state. Its ends are then meant to be handled, whereas a
 * creature may be meant to stay in a plain final state.
 */
function mentionsFailure({ node, name, goal, body, children }: PartInfo): boolean {
  if (node || goal || name === null || children[0]?.node) return false;
  return (
    body.transitions.some(({ trigger }) => trigger === 'failed') || body.states.some(({ final }) => final === 'failed')
  );
}

function isHandled(part: PartInfo, end: keyof Outcomes): boolean {
  const { name, parent, goal, node, body } = part;
  const { transitions, final } = body;
  if (goal || final || (node && name !== null)) return true;
  // A state that a timer ends may be meant to do a thing once, and then wait.
  if (transitions.some(({ trigger, branches }) => branches.length > 0 && ['done', end, 'timer'].includes(trigger)))
    return true;
  if (!parent) return false;
  // A part that runs a brain ends when that brain does, and a parallel state ends with its regions, so the parent may
  // handle the end.
  return (name === null || parent.body.parallel) && (parent.node !== undefined || isHandled(parent, end));
}
