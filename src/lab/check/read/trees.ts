import type { NodeDescription } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { isEndless, mayNotStart } from '../../nodes.js';
import { quoted } from '../finding.js';
import type { PartInfo } from '../parts.js';
import { rounded } from '../wording.js';
import type { Fault, ReadingRule } from './fault.js';
import { outcomesOf, scoresOf } from './outcomes.js';

type NodePart = PartInfo & { readonly node: NodeDescription };

/** Children after one of a sequence's that cannot succeed, or one of a selector's that cannot fail. */
export const unreachableNodes: ReadingRule = ({ parts }) =>
  parts.flatMap(({ node, children }): Fault[] => {
    if (node?.kind !== 'sequence' && node?.kind !== 'selector') return [];
    const needed = node.kind === 'sequence' ? 'done' : 'failed';
    const index = children.slice(0, -1).findIndex((child) => !outcomesOf(child)[needed]);
    if (index < 0) return [];
    const [bar, ...closes] = children.slice(index) as NodePart[];
    const others =
      closes.length > 1 ? ` Nor does its turn come to ${quoted(closes.slice(1).map(({ name }) => name))}.` : '';
    const [lack, mend] =
      needed === 'done'
        ? ['succeed', mendForSuccess(bar.node)]
        : ['fail', 'Give that an "if" or a "while", or put it last.'];
    const message = `the ${node.kind} never comes to this node, because ${show(bar.name)} before it cannot ${lack}.${others} ${mend}`;
    return [{ rule: 'unreachable-node', severity: 'error', where: closes[0].where, message, closes }];
  });

function mendForSuccess(node: NodeDescription): string {
  const { again, wait, timeout, kind } = node;
  if (isEndless(node)) return `Take its "${again?.rule}" away, or put it last.`;
  if (wait && timeout) return 'Make its "timeout" longer than its "wait".';
  return `Give ${kind === 'action' ? 'that' : 'the leaves in that'} a "wait" or an "until", or call finish() from a hook.`;
}

/** A pick's children and a utility selector's options that are never chosen. */
export const unchosenNodes: ReadingRule = ({ parts }) =>
  parts.flatMap((part): Fault[] => {
    const { node, where } = part;
    if (!node?.chance && !node?.score) return [];
    const fault = { where, closes: [part] };
    if (node.chance?.odds === 0 || (node.score && scoresOf(node).most === 0)) {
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
    const message = `it scores at most ${rounded(scoresOf(node).most)} and never wins, because ${show(winner.name)} can always start and scores at least ${rounded(scoresOf(winner).least)}. Raise its weight, or lower that one's.`;
    return [{ ...fault, rule: 'outscored-option', severity: 'error', message }];
  });

/** Inertia cannot help an option that never gets to run. Of equals, the first wins. */
function winnerOver(option: NodeDescription, options: readonly NodeDescription[]): NodeDescription | undefined {
  const { most } = scoresOf(option);
  return options.find((rival, i) => {
    const { least } = scoresOf(rival);
    return !mayNotStart(rival) && (least > most || (least === most && i < options.indexOf(option)));
  });
}
