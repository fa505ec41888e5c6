import { type ErrorKind, listOf, refuse } from '../../core/index.js';
import { type Amount, spanOf } from '../amount.js';
import type { BranchDescription, Span, StateDescription, TransitionDescription } from '../description.js';
import type { Branch, State, Transition } from './state.js';

/** Describes a state and those inside it. */
export function describeState(state: State, tuning: object, blame: ErrorKind): StateDescription {
  const span = (amount: Amount): Span => spanOf(amount, tuning, blame);

  const branch = ({ guard, targets, weights }: Branch): BranchDescription => {
    const values = weights?.map((weight) => weight.range(tuning, blame)?.min ?? Number.NaN) ?? [1];
    const total = values.reduce((sum, value) => sum + value, 0);
    if (total === 0) {
      const table = targets.map(({ name }) => name).join(', ');
      refuse(blame, state.place, `every weight of the pick {${table}} is 0. Give one a weight above 0.`);
    }
    return {
      if: guard?.label ?? null,
      targets: targets.map(({ name }, i) => ({ to: name, odds: Number.isNaN(total) ? null : values[i] / total })),
    };
  };

  const transition = ({
    trigger,
    event,
    guard,
    force,
    action,
    timed,
    since,
    branches,
  }: Transition): TransitionDescription => ({
    trigger,
    event: event ?? null,
    if: guard?.label ?? null,
    force,
    acts: action !== undefined,
    seconds: timed ? span(timed.seconds) : null,
    since: since ? { mark: since.mark, state: since.state.name, seconds: span(since.seconds) } : null,
    branches: branches.map(branch),
  });

  return {
    type: 'state',
    name: state.name,
    initial: state.initial?.name ?? null,
    parallel: state.parallel,
    history: state.history ?? null,
    final: state.final,
    committed: state.committed,
    attack: state.attack ?? null,
    telegraph: state.telegraph ?? null,
    clip: state.children.length === 0 && !state.run ? (state.clip ?? null) : null,
    hooks: (['enter', 'update', 'exit'] as const).filter((hook) => listOf<unknown>(state[hook]).length > 0),
    cues: state.cues.map(({ seconds }) => span(seconds)),
    transitions: state.transitions.map(transition),
    states: state.children.map((child) => describeState(child, tuning, blame)),
    run: state.run?.describe(tuning, blame) ?? null,
  };
}
