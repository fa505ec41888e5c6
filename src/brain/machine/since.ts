// A cooldown that counts from when a state or a node was last entered or left. Routes and tree nodes both use it.
import { inDefinition, refuse, toFlicks } from '../../core/index.js';
import type { CompileContext } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { Runtime, Scope } from '../runtime.js';
import { compileValue } from '../value.js';
import type { Since, State } from './state.js';

/** `what` is the word that errors use for the thing that is named, and `find` looks that thing up. */
export function compileSince(
  source: unknown,
  place: string,
  { tunables, layout }: CompileContext,
  what: 'state' | 'node',
  find: (name: unknown) => State,
): Since {
  const config = inDefinition.record(source, place, ['entered', 'left', 'seconds']);
  if ('entered' in config === 'left' in config)
    refuse('definition', place, `name a ${what} in either "entered" or "left".`);
  const mark = 'entered' in config ? 'entered' : 'left';
  const state = find(config[mark]);
  if (state.sinceCells[mark] === NONE) state.sinceCells[mark] = layout.addCell(-Infinity);
  return { mark, state, seconds: compileValue(config.seconds, `${place}.seconds`, tunables) };
}

/** The flicks since the mark. That is Infinity before the first visit, and -Infinity for `left` during a visit. */
export function flicksSince({ now, cells }: Runtime, { state, mark }: Since): number {
  return now - cells[state.sinceCells[mark]];
}

export function isCoolingDown(runtime: Runtime, since: Since, scope: Scope): boolean {
  return flicksSince(runtime, since) < toFlicks(since.seconds.read(runtime, scope));
}
