import { foekitError, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import type { State, Transition } from './state.js';

/** The redirects that the children of `parent` make, one after another, when the machine heads for `target`. */
export function redirectsOnTheWay(runtime: Runtime, parent: State, target: State): readonly Transition[] {
  const { redirects } = parent.childToward(target) as State;
  return redirects.length === 0 ? redirects : followRedirects(runtime, parent, target);
}

function followRedirects(runtime: Runtime, parent: State, target: State): Transition[] {
  const taken: Transition[] = [];
  for (;;) {
    const child = parent.childToward(destinationOf(taken, target)) as State;
    const redirect = child.redirects.find(({ guard }) => guard && runtime.ask(guard, child));
    if (!redirect) return taken;
    const before = taken.indexOf(redirect);
    taken.push(redirect);
    if (before >= 0) {
      const cycle = taken.slice(before).map(({ source }) => source.name);
      runtime.raise(
        foekitError(
          'hook',
          child.place,
          `redirects bounce without end: ${cycle.join(' → ')}. Change one of their guards.`,
        ),
      );
      return [];
    }
  }
}

export function destinationOf(redirects: readonly Transition[], target: State): State {
  return redirects.length === 0 ? target : redirects[redirects.length - 1].branches[0].targets[0];
}

export function traceRedirects({ listener, now }: Runtime, redirects: readonly Transition[]): void {
  for (const { source, guard, branches } of redirects) {
    const cause = { trigger: 'redirect', guards: guard ? [guard.label] : [] } as const;
    listener?.({
      event: 'transition',
      from: source.name,
      name: branches[0].targets[0].name,
      cause,
      time: toSeconds(now),
    });
  }
}
