// Makes the definition of a goal selector, and its variants.
import { inDefinition, refuse } from '../../core/index.js';
import type { KitDeclaration } from '../behaviour.js';
import { copyConfig, define, readVariant, variantDeclaration } from '../definition.js';
import { Program } from '../program.js';
import { GoalSelectorBehaviour } from './behaviour.js';

export function defineGoalSelector(declared: KitDeclaration, source: object): object {
  const config = copyConfig(source as { goals: object });
  const program = Program.compile(declared, (context) => new GoalSelectorBehaviour(config, context));

  return define(program, (given) => {
    const place = `${declared.name} › variant`;
    const [changes, replace, add] = readVariant(given, place);
    const known = Object.keys(config.goals);
    for (const name of Object.keys(replace)) inDefinition.known(name, place, 'goal', known);
    for (const name of Object.keys(add))
      if (known.includes(name)) refuse('definition', place, `it already has a goal "${name}". Use "replace".`);
    const goals = { ...config.goals, ...replace, ...add };
    return defineGoalSelector(variantDeclaration(declared, changes), { ...config, goals });
  });
}
