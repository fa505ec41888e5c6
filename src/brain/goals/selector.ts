import { inDefinition, refuse, unknownName } from '../../core/index.js';
import type { BrainDefinition } from '../brain.js';
import type { Context } from '../context.js';
import { define } from '../definition.js';
import { Program } from '../program.js';
import type { Declared } from '../site.js';
import { copied, redeclared } from '../variant.js';
import { SelectorBehaviour } from './behaviour.js';
import type { GoalSelectorVariantConfig } from './config.js';

/** A goal selector's definition. Its brains' `states` are the running goals, and the states inside them. */
export interface GoalSelector<Body, Tuning, Memory, Events, Name extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, string> {
  /** Another selector, made of this one and some changes. */
  variant<Added extends string = never>(
    changes: GoalSelectorVariantConfig<Name, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): GoalSelector<Body, Tuning, Memory, Events, Name | Added>;
}

export function defineSelector(declared: Declared, source: object): object {
  const config = copied(source as { goals: object });
  const program = Program.compile(declared, (site) => new SelectorBehaviour(config, site));

  const variant = (given: unknown): object => {
    const place = `${declared.name} › variant`;
    const changes = inDefinition.record(given, place, ['name', 'set', 'replace', 'add']);
    const [replace, add] = ['replace', 'add'].map((key) =>
      inDefinition.record(changes[key] ?? {}, `${place} › ${key}`),
    );
    const known = Object.keys(config.goals);
    for (const name of Object.keys(replace))
      if (!known.includes(name)) refuse('definition', place, unknownName('goal', name, known));
    for (const name of Object.keys(add))
      if (known.includes(name)) refuse('definition', place, `it already has a goal "${name}". Use "replace".`);
    return defineSelector(redeclared(declared, changes), { ...config, goals: { ...config.goals, ...replace, ...add } });
  };
  return Object.freeze({ ...define(program), variant });
}
