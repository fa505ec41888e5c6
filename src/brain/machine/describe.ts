import { listOf } from '../../core/index.js';
import type { BranchDescription, StateDescription, TransitionDescription } from '../description.js';
import { describeChances, isConditional } from '../pick.js';
import type { ValueDescriber } from '../value.js';
import { type CompiledBranch, type CompiledRoute, isRepeat, type State } from './state.js';

/** Describes a state and the states inside it. */
export function describeState(state: State, values: ValueDescriber): StateDescription {
  const describeBranch = ({ guard, targets, weights, rules }: CompiledBranch): BranchDescription => {
    const table = { place: state.place, names: targets.map(({ name }) => name), weights, rules };
    const chances = describeChances(table, values);
    return {
      if: guard?.label ?? null,
      conditional: isConditional(table, values),
      targets: targets.map(({ name }, i) => ({ to: name, ...chances[i] })),
    };
  };

  const describeRoute = ({ guard, timer, since, ...route }: CompiledRoute): TransitionDescription => ({
    trigger: route.trigger,
    event: route.event ?? null,
    if: guard?.label ?? null,
    force: route.force,
    acts: route.action !== undefined,
    seconds: values.optionalSpan(timer?.seconds),
    since: since ? { mark: since.mark, state: since.state.name, seconds: values.span(since.seconds) } : null,
    branches: route.branches.map(describeBranch),
  });

  const playsClip = state.children.length === 0 && !state.run;
  const warnings = state.enter.flatMap((hook) => (hook as { readonly warning?: string }).warning ?? []);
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
    ...(warnings.length > 0 && { warnings }),
    clip: playsClip ? (state.clip ?? null) : null,
    clipWhen: playsClip && state.clipWhen ? { if: state.clipWhen.guard.label, clip: state.clipWhen.clip } : null,
    hooks: (['enter', 'update', 'exit'] as const).filter((hook) => listOf<unknown>(state[hook]).length > 0),
    cues: state.cues
      .filter((cue) => !isRepeat(cue))
      .map(({ seconds, next }) => ({ ...values.span(seconds), every: values.optionalSpan(next?.seconds) })),
    transitions: state.routes.map(describeRoute),
    states: state.children.map((child) => describeState(child, values)),
    run: state.run?.describe(values) ?? null,
  };
}
