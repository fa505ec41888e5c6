import { isEndless } from '../../nodes.js';
import type { PartInfo } from '../parts.js';
import type { Coverage } from '../run/coverage.js';
import type { KindInfo } from '../subject.js';
import type { StaticFinding } from './fault.js';
import { type Outcomes, outcomesOf } from './outcomes.js';

const ENDS = ['done', 'failed'] as const;

/** Trees and states that end while nothing waits for that, which leaves their creature standing. */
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

/** A tree may be meant to end with its creature, and the runs show whether it does. */
function unhandledBrainEnd({ name, root }: KindInfo, coverage: Coverage): StaticFinding[] {
  const loops = root.node !== undefined && isEndless(root.node);
  const hasEnded = coverage.finishedAlive.has(name);
  const { done, failed } = outcomesOf(root, false);
  if (!hasEnded && (coverage.kinds.has(name) || loops || !(done || failed))) return [];
  const advice = loops ? 'Move what ends the outermost node to a node inside it.' : 'Give the tree "loop".';
  const message = `its tree ${hasEnded ? 'ended in a run while it lived' : 'can end'}, and then it does nothing for good. ${advice}`;
  return [{ rule: 'unheeded-end', severity: hasEnded ? 'error' : 'warning', where: root.where, message }];
}

/** A plain final state may be a last resting place. One that speaks of failure is meant to be heard. */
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
  // Whatever runs it ends with it, and so does a parallel state with its regions.
  return (name === null || parent.body.parallel) && (parent.node !== undefined || isHandled(parent, end));
}
