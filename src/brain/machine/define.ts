// Makes the definition of a state machine, and its variants.
import { inDefinition, type RawConfig } from '../../core/index.js';
import type { KitDeclaration } from '../behaviour.js';
import { copyConfig, define, variantDeclaration } from '../definition.js';
import { Program } from '../program.js';
import { MachineBehaviour } from './behaviour.js';
import { compileMachine } from './compile.js';
import { applyMachineVariant, VARIANT_KEYS } from './variant.js';

export function defineMachine(declared: KitDeclaration, source: object): object {
  const config = copyConfig(source as RawConfig);
  const program = Program.compile(declared, (context) => new MachineBehaviour(compileMachine(config, context)));

  return define(program, (given) => {
    const changes = inDefinition.record(given, `${declared.name} › variant`, VARIANT_KEYS);
    const changed = variantDeclaration(declared, changes);
    return defineMachine(changed, applyMachineVariant(config, changes, changed.name));
  });
}
