import { blamingSave, inArgument, inDefinition, openStored, refuse, show, streamFor } from '../core/index.js';
import type { BrainDefinition, SpawnOptions } from './brain.js';
import type { Program } from './program.js';
import { BRAIN_FORMAT, BRAIN_VERSION, RunningBrain } from './running-brain.js';

export type AnyDefinition = BrainDefinition<unknown, unknown, unknown, Record<string, unknown>, string>;

// A registered symbol, so that a definition from another copy of the package still works.
const PROGRAM = Symbol.for('foekit.program');

export function define(program: Program): AnyDefinition {
  const { name } = program;
  const definition = {
    [PROGRAM]: program,
    name,
    tunables: Object.freeze([...program.tunables.values()]),
    describe: () => program.describe(),

    spawn(body: unknown, options: SpawnOptions<unknown> = {}): RunningBrain {
      inArgument.record(options, `${name} › spawn`, ['seed', 'set', 'trace']);
      const seed = inArgument.number(options.seed ?? 0, `${name} › seed`);
      const brain = new RunningBrain(options.set ? program.tuned(options.set) : program, body, streamFor(seed));
      if (options.trace) brain.trace(options.trace);
      brain.start();
      return brain;
    },

    restore(body: unknown, save: unknown): RunningBrain {
      const stored = openStored(save, BRAIN_FORMAT, BRAIN_VERSION, `${name} › save`);
      if (stored.name !== name)
        refuse('save', name, `this save is of ${show(stored.name)}. Restore it with that definition.`);
      const brain = new RunningBrain(
        blamingSave(() => program.tuned(stored.set ?? {})),
        body,
        0,
      );
      brain.loadState(stored.state);
      return brain;
    },
  };
  return definition as AnyDefinition;
}

export function programOf(definition: unknown, place: string): Program {
  const program = (definition as { [PROGRAM]?: Program } | undefined)?.[PROGRAM];
  return (
    program ?? inDefinition.wrong(definition, place, 'a brain made by machine(), goalSelector(), tree() or utility()')
  );
}
