import { type ErrorKind, listOf } from '../../core/index.js';
import type { BranchDescription, Span, StateDescription, TransitionDescription } from '../description.js';
import { describeChances, isConditional } from '../pick.js';
import { type CompiledValue, spanOf } from '../value.js';
import { type CompiledBranch, type CompiledRoute, isRepeat, type State } from './state.js';

/** Describes a state and those inside it. */
export function describeState(state: State, tuning: object, errorKind: ErrorKind): StateDescription {
  const span = (value: CompiledValue): Span => spanOf(value, tuning, errorKind);

  const branch = ({ guard, targets, weights, rules }: CompiledBranch): BranchDescription => {
    const names = targets.map(({ name }) => name);
    const chances = describeChances({ names, weights, rules, place: state.place }, tuning, errorKind);
    return {
      if: guard?.label ?? null,
      conditional: isConditional({ weights, rules }, tuning, errorKind),
      targets: targets.map(({ name }, i) => ({ to: name, ...chances[i] })),
    };
  };

  const route = ({
    trigger,
    event,
    guard,
    force,
    action,
    timer,
    since,
    branches,
  }: CompiledRoute): TransitionDescription => ({
    trigger,
    event: event ?? null,
    if: guard?.label ?? null,
    force,
    acts: action !== undefined,
    seconds: timer ? span(timer.seconds) : null,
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
    transitions: state.routes.map(route),
    states: state.children.map((child) => describeState(child, tuning, errorKind)),
    run: state.run?.describe(tuning, errorKind) ?? null,
  };
}
