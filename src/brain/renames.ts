// A kit's `renamed` option, and how it is applied to a brain's save. States, goals and nodes are renamed by the machine,
// selector or tree that holds them.
import {
  checkFormerNames,
  checkRenames,
  checkTunableRenames,
  inDefinition,
  isRecord,
  type MemoryShape,
  mapValues,
  type NameMap,
  renameKeys,
  type Tunables,
} from '../core/index.js';

/** The old names of a brain and its parts, so that saves from before a change still open. */
export interface BrainRenamed {
  /** The brain's former name, or a list of them. */
  readonly from?: string | readonly string[];
  /** Today's dotted name for each old name of a tunable, or of a group of tunables. */
  readonly tunables?: Readonly<Record<string, string>>;
  /** Today's name for each old key of the memory. */
  readonly memory?: Readonly<Record<string, string>>;
}

/** A `BrainRenamed` that has been checked. */
export interface BrainRenames {
  readonly from: readonly string[];
  readonly tunables: NameMap;
  readonly memory: NameMap;
}

export function checkBrainRenames(
  source: unknown,
  name: string,
  tunables: Tunables,
  memory: MemoryShape,
): BrainRenames {
  const place = `${name} › renamed`;
  const config = inDefinition.record(source ?? {}, place, ['from', 'tunables', 'memory']);
  return {
    from: checkFormerNames(config.from, `${place}.from`),
    tunables: checkTunableRenames(config.tunables, `${place}.tunables`, tunables),
    memory: checkRenames(config.memory, `${place}.memory`, 'memory key', Object.keys(memory.initial)),
  };
}

/**
 * Gives today's names to the memory keys of a brain's saved state, and to the timers that are named after tunables.
 *
 * @param renameTunable Returns today's name for the old name of a tunable.
 */
export function renameInBrainState(
  state: unknown,
  memory: NameMap,
  renameTunable: (name: string) => string | null | undefined,
): unknown {
  if (!isRecord(state)) return state;
  return {
    ...state,
    memory: renameKeys(state.memory, (key) => memory.get(key)),
    behaviour: withRenamedTimers(state.behaviour, renameTunable),
  };
}

/** A timer's key spells out its length, as in `after windUp + delay`. Each word after the first may be a tunable. */
function withRenamedTimers(part: unknown, renameTunable: (name: string) => string | null | undefined): unknown {
  if (!isRecord(part)) return part;
  const renameTimer = (key: string): string => key.replace(/(?<= )[^ ,]+/g, (word) => renameTunable(word) ?? word);
  const inPart = (inner: unknown): unknown => withRenamedTimers(inner, renameTunable);
  return mapValues(part, (value, field) => {
    if (field === 'run') return inPart(value);
    if (!isRecord(value)) return value;
    // The old key stays too, in case the word was part of a guard's label. A key that no timer has is passed over.
    if (field === 'timers') return { ...(renameKeys(value, renameTimer) as object), ...value };
    return ['states', 'goals', 'nodes'].includes(field) ? mapValues(value, inPart) : value;
  });
}
