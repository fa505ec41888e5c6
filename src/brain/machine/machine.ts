import { inDefinition } from '../../core/index.js';
import type { BrainDefinition } from '../brain.js';
import type { Context } from '../context.js';
import { define } from '../definition.js';
import { Program } from '../program.js';
import type { Declared } from '../site.js';
import { copied, redeclared } from '../variant.js';
import { MachineBehaviour } from './behaviour.js';
import { compileChart } from './compile.js';
import type { VariantConfig } from './config.js';
import { varied } from './variant.js';

/** A state machine's definition. */
export interface Machine<Body, Tuning, Memory, Events, State extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, State> {
  /** Another machine, made of this one and some changes. */
  variant<Added extends string = never>(
    changes: VariantConfig<State, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Machine<Body, Tuning, Memory, Events, State | Added>;
}

const VARIANT_KEYS = ['name', 'set', 'replace', 'add', 'extend', 'when', 'on'];

export function defineMachine(declared: Declared, source: object): object {
  const config = copied(source as Readonly<Record<string, unknown>>);
  const program = Program.compile(declared, (site) => new MachineBehaviour(compileChart(config, site)));

  const variant = (given: unknown): object => {
    const changes = inDefinition.record(given, `${declared.name} › variant`, VARIANT_KEYS);
    const changed = redeclared(declared, changes);
    return defineMachine(changed, varied(config, changes, changed.name));
  };
  return Object.freeze({ ...define(program), variant });
}
