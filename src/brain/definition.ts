// Wraps a program as the frozen definition that users hold, and has the helpers that all kinds of variant share.

import {
  blamingSave,
  checkOverrides,
  currentValue,
  inArgument,
  inDefinition,
  isRecord,
  latestVersion,
  makeVariant,
  mapValues,
  openStored,
  type RawConfig,
  refuse,
  renameKeys,
  show,
  streamFor,
  withoutStaleOverrides,
} from '../core/index.js';
import type { KitDeclaration } from './behaviour.js';
import type { SpawnOptions } from './brain.js';
import { PROGRAM, type Program } from './program.js';
import { renameInBrainState } from './renames.js';
import { BRAIN_FORMAT, BRAIN_VERSION, RunningBrain } from './running-brain.js';

const MAX_COPY_DEPTH = 80;

interface Spawning {
  spawn(body: unknown, options: SpawnOptions<unknown>): RunningBrain;
  restore(body: unknown, save: unknown): RunningBrain;
}

/** Makes the `BrainDefinition` of a program, with the given `variant` method. */
export function define(program: Program, variant: (changes: unknown) => object): object {
  const { name } = program;
  const definition: Spawning = Object.freeze({
    [PROGRAM]: program,
    name,
    tunables: Object.freeze([...program.tunables.values()]),
    describe: () => program.describe(),

    spawn(body: unknown, options: SpawnOptions<unknown> = {}): RunningBrain {
      const latest = latestVersion(definition);
      if (latest !== definition) return latest.spawn(body, options);
      inArgument.record(options, `${name} › spawn`, ['seed', 'set', 'trace']);
      const seed = inArgument.number(options.seed ?? 0, `${name} › seed`);
      const brain = new RunningBrain(options.set ? program.tuned(options.set) : program, body, streamFor(seed));
      if (options.trace) brain.trace(options.trace);
      brain.start();
      brain.followEditsOf(definition);
      return brain;
    },

    restore(body: unknown, save: unknown): RunningBrain {
      const latest = latestVersion(definition);
      if (latest !== definition) return latest.restore(body, save);
      const stored = openStored(save, BRAIN_FORMAT, BRAIN_VERSION, `${name} › save`);
      const { renamed, tunables } = program;
      if (stored.name !== name && !renamed.from.includes(stored.name as string))
        refuse('save', name, `this save is of ${show(stored.name)}. Restore it with that definition.`);
      const renameTunable = (old: string): string | null | undefined => renamed.tunables.get(old);
      const set = withoutStaleOverrides(renameKeys(stored.set ?? {}, renameTunable), tunables);
      const brain = new RunningBrain(
        blamingSave(() => program.tuned(set)),
        body,
        0,
      );
      brain.loadState(renameInBrainState(stored.state, renamed.memory, renameTunable));
      brain.followEditsOf(definition);
      return brain;
    },

    variant: (changes: unknown) => makeVariant(definition, changes, variant),
  });
  return definition;
}

/** A kit's declaration with a variant's name and defaults. */
export function variantDeclaration(declared: KitDeclaration, changes: RawConfig): KitDeclaration {
  const { name, tunables, memory, renamed } = declared;
  const newName = inDefinition.name(changes.name ?? name, `${name} › variant › name`);
  const defaults = checkOverrides(tunables, changes.set ?? {}, newName);
  const retuned = [...tunables].map(
    ([key, each]) => [key, Object.freeze({ ...each, value: currentValue(each, defaults) })] as const,
  );
  // A variant with a name of its own never went by the former names of the original.
  const from = newName === name ? renamed.from : [];
  return { name: newName, tunables: new Map(retuned), memory, renamed: { ...renamed, from } };
}

/** Copies a configuration, so that later changes to the original have no effect. Frozen objects are shared. */
export function copyConfig<T>(config: T): T {
  // An object that is used in many places is copied only once, because its uses can double at each level.
  const copies = new Map<unknown, unknown>();
  const copyOf = (part: unknown, depth: number): unknown => {
    // The depth limit stops at an object that contains itself. Compiling reports that error.
    if (Object.isFrozen(part) || depth > MAX_COPY_DEPTH) return part;
    if (copies.has(part)) return copies.get(part);
    const inner = (each: unknown): unknown => copyOf(each, depth + 1);
    if (Array.isArray(part)) copies.set(part, part.map(inner));
    else if (isRecord(part) && Object.getPrototypeOf(part) === Object.prototype)
      copies.set(part, mapValues(part, inner));
    return copies.get(part) ?? part;
  };
  return copyOf(config, 0) as T;
}

/** Checks the argument of a goal selector's or a tree's `variant`. */
export function readVariant(given: unknown, place: string): [changes: RawConfig, replace: RawConfig, add: RawConfig] {
  const changes = inDefinition.record(given, place, ['name', 'set', 'replace', 'add']);
  const field = (key: string): RawConfig => inDefinition.record(changes[key] ?? {}, `${place} › ${key}`);
  return [changes, field('replace'), field('add')];
}
