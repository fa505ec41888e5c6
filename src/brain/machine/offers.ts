// The phases of a step: each offers the active states a turn at one sort of route.
import type { Runtime } from '../behaviour.js';
import type { Lineup } from './lineup.js';
import { NONE, type State, type TimedTransition } from './state.js';
import { attempt, type Outcome, takeFirst } from './transition.js';

type Offer = (runtime: Runtime, state: State) => Outcome | undefined;

/** Gives each of these states its turn, until its region has made one transition. Returns whether any did. */
export function offerTo(runtime: Runtime, { hasRegions }: Lineup, states: readonly State[], offer: Offer): boolean {
  for (let i = 0; i < states.length; i++) {
    const entered = offer(runtime, states[i])?.entered;
    if (entered === undefined) continue;
    if (hasRegions) offerToOtherRegions(runtime, states, states[i], entered, offer);
    return true;
  }
  return false;
}

/** Goes on through a phase in which `source` has just brought in `first`. */
export function offerToOtherRegions(
  runtime: Runtime,
  states: readonly State[],
  source: State,
  first: State,
  offer: Offer,
): void {
  const entered = [first];
  for (let i = states.indexOf(source) + 1; i < states.length; i++) {
    const top =
      states[i].isActive(runtime.cells) && !sharesRegion(states[i], entered) && offer(runtime, states[i])?.entered;
    if (top) entered.push(top);
  }
}

function sharesRegion(state: State, entered: readonly State[]): boolean {
  for (const top of entered) if (top.contains(state) || state.contains(top)) return true;
  return false;
}

export function takeForced(runtime: Runtime, state: State): Outcome | undefined {
  return takeFirst(runtime, state.forced);
}

export function takeCompletion(runtime: Runtime, state: State): Outcome | undefined {
  const { completions, failures } = state;
  if (completions.length + failures.length === 0 || !state.isComplete(runtime.cells)) return undefined;
  return takeFirst(runtime, failures.length > 0 && state.hasFailed(runtime.cells) ? failures : completions);
}

export function takeOrdinary(runtime: Runtime, state: State): Outcome | undefined {
  const { cells, now } = runtime;
  const { guarded, timers } = state;
  if (cells[state.enteredCell] === now) return undefined;
  let outcome = guarded.length > 0 ? takeFirst(runtime, guarded) : undefined;
  if (outcome?.entered !== undefined) return outcome;
  // A fresh completion comes after the step's events. This is for one that had to wait.
  if (state.finishedCell !== NONE && !runtime.completed) outcome = takeCompletion(runtime, state);
  if (outcome?.entered !== undefined) return outcome;
  for (let i = 0; i < timers.length; i++) {
    if (cells[timers[i].timed.cell] > now) continue;
    return timers.length === 1 ? attempt(runtime, timers[i]) : takeFirst(runtime, dueInOrder(runtime, timers));
  }
  return undefined;
}

function dueInOrder({ cells, now }: Runtime, timers: readonly TimedTransition[]): TimedTransition[] {
  const dueAt = ({ timed }: TimedTransition): number => cells[timed.cell];
  return timers.filter((timer) => dueAt(timer) <= now).sort((a, b) => dueAt(a) - dueAt(b));
}
