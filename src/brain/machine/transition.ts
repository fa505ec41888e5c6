import { foekitError, toFlicks, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { drawIndex, total } from '../pick.js';
import type { Cause } from '../trace.js';
import { destinationOf, redirectsOnTheWay, traceRedirects } from './redirect.js';
import { type Branch, Finished, NEVER, type State, type Transition } from './state.js';
import { enter, leave } from './visit.js';

/** What came of a route that leads somewhere. */
export interface Outcome {
  /** The outermost state that was entered. */
  readonly entered: State | undefined;
  /** The committed state that it has to wait for. */
  readonly heldBy: State | undefined;
}

/** Takes the first of these routes that can be taken. */
export function takeFirst(
  runtime: Runtime,
  transitions: readonly Transition[],
  payload?: unknown,
): Outcome | undefined {
  let held: Outcome | undefined;
  for (let i = 0; i < transitions.length; i++) {
    const outcome = attempt(runtime, transitions[i], payload);
    if (outcome === undefined) continue;
    if (outcome.entered) return outcome;
    held ??= outcome;
  }
  return held;
}

export function attempt(runtime: Runtime, transition: Transition, payload?: unknown): Outcome | undefined {
  return isMet(runtime, transition, payload) ? attemptMet(runtime, transition, payload) : undefined;
}

/** For a route whose guard is known to hold. */
export function attemptMet(runtime: Runtime, transition: Transition, payload?: unknown): Outcome | undefined {
  const { since, source } = transition;
  const isCooling =
    since &&
    runtime.now - runtime.cells[since.state.markCells[since.mark]] < toFlicks(since.seconds.read(runtime, source));
  return isCooling ? undefined : follow(runtime, transition, payload);
}

/** The state that ends when the machine goes to `target`. */
export function endedBy(target: State, cells: readonly number[]): State {
  if (target.isActive(cells)) return target;
  let outer = target.parent as State;
  while (!outer.isActive(cells)) outer = outer.parent as State;
  return outer.activeChild(cells) as State;
}

/** The committed state, if any, that keeps a route from ending `ended`. */
export function holderOf({ source, force }: Transition, ended: State, cells: readonly number[]): State | undefined {
  if (force) return undefined;
  for (let state: State | undefined = ended; state && ended.contains(state); state = state.next(cells)) {
    if (state.committed && !state.contains(source)) return state;
    if (state.run?.isCommitted(cells)) return state;
  }
  return undefined;
}

function isMet(runtime: Runtime, { source, trigger, guard, timed }: Transition, payload: unknown): boolean {
  if (!timed || trigger !== 'guard') return !guard || runtime.ask(guard, source, payload);
  const heldFor = runtime.cells[timed.cell];
  return heldFor > 0 && heldFor >= toFlicks(timed.seconds.read(runtime, source));
}

function follow(runtime: Runtime, transition: Transition, payload: unknown): Outcome | undefined {
  const { cells } = runtime;
  const { source, trigger, branches, action } = transition;
  if (branches.length === 0) {
    if (action) runtime.call(action, source, `on.${transition.event}`, payload);
    return undefined;
  }
  const branch = branchFor(runtime, transition, payload);
  if (!branch) return undefined;
  if (trigger === 'guard' && isAlreadyThere(runtime, branch, source)) return undefined;

  const undrawn = branch.weights && runtime.random.state;
  const drawn = branch.weights && draw(runtime, branch, source);
  const wanted = branch.weights ? drawn?.target : branch.targets[0];
  if (!wanted || (trigger === 'guard' && wanted.isActive(cells))) return undefined;
  const ended = endedBy(wanted, cells);
  const heldBy = holderOf(transition, ended, cells);
  if (heldBy) {
    // How long it waits must not change what it picks.
    if (undrawn !== undefined) runtime.random.state = undrawn;
    return { entered: undefined, heldBy };
  }

  const parent = ended.parent as State;
  const redirects = redirectsOnTheWay(runtime, parent, wanted);
  const target = destinationOf(redirects, wanted);
  if (trigger === 'guard' && target.isActive(cells)) return undefined;
  runtime.listener?.({
    event: 'transition',
    from: source.parent ? source.name : null,
    name: wanted.name,
    cause: causeOf(transition, branch, drawn?.odds, cells),
    time: toSeconds(runtime.now),
  });
  traceRedirects(runtime, redirects);
  if (action) runtime.call(action, source, 'do', payload);
  spend(transition, cells);
  branch.rules?.note(cells, branch.targets.indexOf(wanted));
  const entered = parent.childToward(target) as State;
  leave(runtime, ended);
  enter(runtime, entered, target);
  return entered.entry;
}

function branchFor(runtime: Runtime, { branches, source }: Transition, payload: unknown): Branch | undefined {
  for (const branch of branches) if (!branch.guard || runtime.ask(branch.guard, source, payload)) return branch;
  return undefined;
}

/** Without this, a guard that picks between two states would hop from one to the other on every tick. */
function isAlreadyThere(runtime: Runtime, { targets, weights }: Branch, source: State): boolean {
  for (let i = 0; i < targets.length; i++) {
    const target = targets[i];
    if (target.isActive(runtime.cells) && !target.contains(source) && weights?.[i].read(runtime, source) !== 0)
      return true;
  }
  return false;
}

function draw(
  runtime: Runtime,
  { targets, weights = [], rules }: Branch,
  source: State,
): { target: State; odds: number } | undefined {
  const plain = weights.map((weight) => weight.read(runtime, source));
  if (total(plain) === 0) {
    runtime.raise(foekitError('hook', source.place, 'every weight of a pick came out as 0. Keep one above 0.'));
    return undefined;
  }
  const values = rules?.applyTo(plain, runtime, source) ?? plain;
  const chosen = drawIndex(values, runtime.random);
  return { target: targets[chosen], odds: values[chosen] / total(values) };
}

/** A route to an inner state leaves its source active, and must not be taken again for the same cause. */
function spend({ source, trigger, timed }: Transition, cells: number[]): void {
  if (timed) cells[timed.cell] = trigger === 'timer' ? NEVER : 0;
  if (trigger === 'done' || trigger === 'failed') cells[source.finishedCell] = Finished.no;
}

function causeOf(
  { source, trigger, event, guard, timed }: Transition,
  branch: Branch,
  odds: number | undefined,
  cells: readonly number[],
): Cause {
  return {
    trigger,
    guards: [guard, branch.guard].flatMap((each) => (each ? [each.label] : [])),
    ...(event !== undefined && { event }),
    ...(timed && trigger === 'timer' && { seconds: toSeconds(cells[timed.cell] - cells[source.enteredCell]) }),
    ...(odds !== undefined && { odds }),
  };
}
