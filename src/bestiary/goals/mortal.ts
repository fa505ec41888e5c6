import type { MachineConfig, StateConfig } from 'foekit';
import { slain } from 'foekit/body';
import type { Actor, WorldEvents } from 'foekit/world';

/** A machine that is in the given state until its body is slain: `machine(untilSlain({ run: goals }))`. */
export function untilSlain<C extends { readonly body: Actor }>(
  alive: Pick<StateConfig<never, C, WorldEvents>, 'run'>,
): MachineConfig<'alive' | 'dead', C, WorldEvents> {
  return { initial: 'alive', when: { if: slain, to: 'dead', force: true }, states: { alive, dead: { final: true } } };
}
