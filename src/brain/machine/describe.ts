import { type ErrorKind, listOf } from '../../core/index.js';
import { type Amount, spanOf } from '../amount.js';
import type { BranchDescription, Span, StateDescription, TransitionDescription } from '../description.js';
import { describeChances, isConditional } from '../pick.js';
import { type Branch, isRepeat, type State, type Transition } from './state.js';

/** Describes a state and those inside it. */
export function describeState(state: State, tuning: object, blame: ErrorKind): StateDescription {
  const span = (amount: Amount): Span => spanOf(amount, tuning, blame);

  const branch = ({ guard, targets, weights, rules }: Branch): BranchDescription => {
    const names = targets.map(({ name }) => name);
    const chances = describeChances({ names, weights, rules, place: state.place }, tuning, blame);
    return {
      if: guard?.label ?? null,
      conditional: isConditional({ weights, rules }, tuning, blame),
      targets: targets.map(({ name }, i) => ({ to: name, ...chances[i] })),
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
    final: state.final === 'failed' ? 'failed' : state.final === 'done',
    committed: state.committed,
    attack: state.attack ?? null,
    telegraph: state.telegraph ?? null,
    clip: state.children.length === 0 && !state.run ? (state.clip ?? null) : null,
    hooks: (['enter', 'update', 'exit'] as const).filter((hook) => listOf<unknown>(state[hook]).length > 0),
    cues: state.cues
      .filter((cue) => !isRepeat(cue))
      .map(({ seconds, next }) => ({ ...span(seconds), every: next ? span(next.seconds) : null })),
    transitions: state.transitions.map(transition),
    states: state.children.map((child) => describeState(child, tuning, blame)),
    run: state.run?.describe(tuning, blame) ?? null,
  };
}
