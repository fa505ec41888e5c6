import { isEndless } from '../../nodes.js';
import type { PartInfo } from '../parts.js';
import type { Sightings } from '../run/coverage.js';
import type { Subject } from '../subject.js';
import type { Fault } from './fault.js';
import { type Outcomes, outcomesOf } from './outcomes.js';

const ENDS = ['done', 'failed'] as const;

/** Trees and states that end while nothing waits for that, which leaves their creature standing. */
export function unheededEnds(subject: Subject, live: readonly PartInfo[], seen: Sightings): Fault[] {
  // A projectile flies on when its brain is done.
  if (subject.isProjectile) return [];
  return live.flatMap((part): Fault[] => {
    const { node, parent, where, name } = part;
    const fault = { rule: 'unheeded-end', severity: 'warning', where } as const;
    if (node && !parent) return ofWholeBrain(subject, seen);
    const isTree = node !== undefined && name === null && !isEndless(node);
    if (!isTree && !tellsEndsApart(part)) return [];
    const outcomes = outcomesOf(part, false);
    const [end, other] = ENDS.filter((each) => outcomes[each] && !isHeeded(part, each));
    if (!end) return [];
    const verb = other ? 'end' : end === 'done' ? 'succeed' : 'fail';
    const message = isTree
      ? `its tree can ${verb}, and then nothing happens. Give the tree "loop", or this state a "${end}" route.`
      : `this state can ${verb}, and no route waits for that. Give it a "${end}" route.`;
    return [{ ...fault, message }];
  });
}

/** A tree may be meant to end with its creature, and the runs show whether it does. */
function ofWholeBrain({ name, root }: Subject, seen: Sightings): Fault[] {
  const loops = root.node !== undefined && isEndless(root.node);
  const hasEnded = seen.outlived.has(name);
  const { done, failed } = outcomesOf(root, false);
  if (!hasEnded && (seen.kinds.has(name) || loops || !(done || failed))) return [];
  const mend = loops ? 'Move what ends the outermost node to a node inside it.' : 'Give the tree "loop".';
  const message = `its tree ${hasEnded ? 'ended in a run while it lived' : 'can end'}, and then it does nothing for good. ${mend}`;
  return [{ rule: 'unheeded-end', severity: hasEnded ? 'error' : 'warning', where: root.where, message }];
}

/** A plain final state may be a last resting place. One that speaks of failure is meant to be heard. */
function tellsEndsApart({ node, name, goal, body, children }: PartInfo): boolean {
  if (node || goal || name === null || children[0]?.node) return false;
  return (
    body.transitions.some(({ trigger }) => trigger === 'failed') || body.states.some(({ final }) => final === 'failed')
  );
}

function isHeeded(part: PartInfo, end: keyof Outcomes): boolean {
  const { name, parent, goal, node, body } = part;
  const { transitions, final } = body;
  if (goal || final || (node && name !== null)) return true;
  // A state that a timer ends may be meant to do a thing once, and then wait.
  if (transitions.some(({ trigger, branches }) => branches.length > 0 && ['done', end, 'timer'].includes(trigger)))
    return true;
  if (!parent) return false;
  // Whatever runs it ends with it, and so does a parallel state with its regions.
  return (name === null || parent.body.parallel) && (parent.node !== undefined || isHeeded(parent, end));
}
