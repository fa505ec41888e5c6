import { checkOverrides, currentValue, inDefinition, type MemoryShape, type Tunables } from '../../core/index.js';
import type { BrainDefinition } from '../brain.js';
import type { Context } from '../context.js';
import { define } from '../definition.js';
import { Program } from '../program.js';
import { MachineBehaviour } from './behaviour.js';
import { compileChart } from './compile.js';
import type { VariantConfig } from './config.js';
import { copied, varied } from './variant.js';

/** A state machine's definition. */
export interface Machine<Body, Tuning, Memory, Events, State extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, State> {
  /** Another machine, made of this one and some changes. */
  variant<Added extends string = never>(
    changes: VariantConfig<State, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Machine<Body, Tuning, Memory, Events, State | Added>;
}

interface Declared {
  readonly name: string;
  readonly tunables: Tunables;
  readonly memory: MemoryShape;
}

const VARIANT_KEYS = ['name', 'set', 'replace', 'add', 'extend', 'when', 'on'];

export function defineMachine({ name, tunables, memory }: Declared, source: object): object {
  const chart = compileChart(name, tunables, source);
  const config = copied(source as Readonly<Record<string, unknown>>);

  const variant = (given: unknown): object => {
    const changes = inDefinition.record(given, `${name} › variant`, VARIANT_KEYS);
    const newName = inDefinition.name(changes.name ?? name, `${name} › variant › name`);
    const defaults = checkOverrides(tunables, changes.set ?? {}, newName);
    const retuned = new Map(
      [...tunables].map(([key, each]) => [key, Object.freeze({ ...each, value: currentValue(each, defaults) })]),
    );
    return defineMachine(
      { name: newName, tunables: retuned, memory },
      varied(config, changes, newName, [...chart.states.keys()]),
    );
  };
  return Object.freeze({ ...define(new Program(name, tunables, memory, new MachineBehaviour(chart))), variant });
}
