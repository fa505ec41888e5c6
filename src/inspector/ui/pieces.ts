import type { BehaviourDescription, GoalDescription, NodeDescription, StateDescription } from '../../brain/index.js';
import { idWithin } from '../../brain/internal.js';
import { chartOf, nodesIn, runsIn } from './chart.js';

/** A state, a goal, a node or a whole machine, as the description has it. */
export interface Piece {
  readonly id: string;
  /** A whole machine has none. */
  readonly name: string | undefined;
  readonly state: StateDescription;
  readonly goal?: GoalDescription;
  readonly node?: NodeDescription;
}

/** Outer ones first. */
export function piecesOf(behaviour: BehaviourDescription, id: string): Piece[] {
  if (behaviour.type === 'goals') {
    return behaviour.goals.flatMap((goal) => {
      const [whole, ...inner] = piecesOf(goal.body, idWithin(id, goal.name));
      return [{ ...whole, name: goal.name, goal }, ...inner];
    });
  }
  if (behaviour.type === 'node') return piecesOfNode(behaviour, id, undefined);
  const chart = chartOf(behaviour, id);
  return [
    ...nodesIn(chart).map(({ id, state, machine }) => ({ id, name: machine && state.name, state })),
    ...runsIn(chart).flatMap(({ id, run }) => piecesOf(run, id)),
  ];
}

function piecesOfNode(node: NodeDescription, id: string, name: string | undefined): Piece[] {
  const { body, children } = node;
  return [
    { id, name, state: body, node },
    ...children.flatMap((child) => piecesOfNode(child, idWithin(id, child.name), child.name)),
    ...(body.run ? piecesOf(body.run, idWithin(id)) : []),
  ];
}
