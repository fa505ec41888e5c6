import type { NodeDescription } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { isEndless, mayNotStart } from '../../nodes.js';
import { quoted } from '../finding.js';
import type { PartInfo } from '../parts.js';
import { rounded } from '../wording.js';
import type { StaticFinding, StaticRule } from './fault.js';
import { outcomesOf, scoreRange } from './outcomes.js';

type NodePart = PartInfo & { readonly node: NodeDescription };

/** Children after one of a sequence's that cannot succeed, or one of a selector's that cannot fail. */
export const unreachableNodes: StaticRule = ({ parts }) =>
  parts.flatMap(({ node, children }): StaticFinding[] => {
    if (node?.kind !== 'sequence' && node?.kind !== 'selector') return [];
    const needed = node.kind === 'sequence' ? 'done' : 'failed';
    const index = children.slice(0, -1).findIndex((child) => !outcomesOf(child)[needed]);
    if (index < 0) return [];
    const [blocker, ...disables] = children.slice(index) as NodePart[];
    const others =
      disables.length > 1 ? ` Nor does its turn come to ${quoted(disables.slice(1).map(({ name }) => name))}.` : '';
    const [lack, advice] =
      needed === 'done'
        ? ['succeed', adviceToSucceed(blocker.node)]
        : ['fail', 'Give that an "if" or a "while", or put it last.'];
    const message = `the ${node.kind} never comes to this node, because ${show(blocker.name)} before it cannot ${lack}.${others} ${advice}`;
    return [{ rule: 'unreachable-node', severity: 'error', where: disables[0].where, message, disables }];
  });

function adviceToSucceed(node: NodeDescription): string {
  const { again, wait, timeout, kind } = node;
  if (isEndless(node)) return `Take its "${again?.rule}" away, or put it last.`;
  if (wait && timeout) return 'Make its "timeout" longer than its "wait".';
  return `Give ${kind === 'action' ? 'that' : 'the leaves in that'} a "wait" or an "until", or call finish() from a hook.`;
}

/** A pick's children and a utility selector's options that are never chosen. */
export const unchosenNodes: StaticRule = ({ parts }) =>
  parts.flatMap((part): StaticFinding[] => {
    const { node, where } = part;
    if (!node?.chance && !node?.score) return [];
    const fault = { where, disables: [part] };
    if (node.chance?.odds === 0 || (node.score && scoreRange(node).max === 0)) {
      const cause =
        node.chance || node.score?.weight.max === 0 ? 'its weight is 0' : 'one of its curves is 0 throughout';
      return [
        {
          ...fault,
          rule: 'zero-weight',
          severity: 'warning',
          message: `it is never chosen, because ${cause}. Raise that, or remove the node.`,
        },
      ];
    }
    const winner = node.score && winnerOver(node, (part.parent as NodePart).node.children);
    if (!winner) return [];
    const message = `it scores at most ${rounded(scoreRange(node).max)} and never wins, because ${show(winner.name)} can always start and scores at least ${rounded(scoreRange(winner).min)}. Raise its weight, or lower that one's.`;
    return [{ ...fault, rule: 'outscored-option', severity: 'error', message }];
  });

/** Inertia cannot help an option that never gets to run. Of equals, the first wins. */
function winnerOver(option: NodeDescription, options: readonly NodeDescription[]): NodeDescription | undefined {
  const { max } = scoreRange(option);
  return options.find((rival, i) => {
    const { min } = scoreRange(rival);
    return !mayNotStart(rival) && (min > max || (min === max && i < options.indexOf(option)));
  });
}
