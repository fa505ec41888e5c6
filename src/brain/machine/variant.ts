import { getOwn, inDefinition, isRecord, listOf, mapValues, type RawConfig, refuse } from '../../core/index.js';
import { HOOK_KEYS } from './compile.js';

export const VARIANT_KEYS = ['name', 'set', 'replace', 'add', 'extend', 'when', 'on'];
const PREPENDED_KEYS = ['when', 'after', 'at', 'during', 'done', 'failed', 'redirect'];

/** Returns a machine's configuration with a variant's changes to its states and routes. */
export function applyMachineVariant(machine: RawConfig, changes: RawConfig, name: string): RawConfig {
  const known = namesIn(machine);
  const [replace, extend] = ['replace', 'extend'].map((key) => {
    const states = inDefinition.record(changes[key] ?? {}, `${name} › ${key}`);
    for (const state of Object.keys(states)) inDefinition.known(state, `${name} › ${key}`, 'state', known);
    return states;
  });
  const visit = (node: RawConfig): RawConfig => {
    if (!isRecord(node.states)) return node;
    const states = mapValues(node.states, (original, key) => {
      const place = `${name} › ${key}`;
      const state = visit(inDefinition.record(getOwn(replace, key) ?? original, place));
      return extended(state, inDefinition.record(getOwn(extend, key) ?? {}, place), place);
    });
    return { ...node, states };
  };
  return extended(visit(machine), { states: changes.add, when: changes.when, on: changes.on }, name);
}

/** Merges additions into a state. `VariantConfig.extend` gives the rules. */
function extended(node: RawConfig, additions: RawConfig, place: string): RawConfig {
  const given = Object.fromEntries(Object.entries(additions).filter(([, value]) => value !== undefined));
  const joined = mapValues(given, (added, key) => {
    if (PREPENDED_KEYS.includes(key)) return [...listOf(added), ...listOf(node[key])];
    if (HOOK_KEYS.includes(key)) return [...listOf(node[key]), ...listOf(added)];
    if (key !== 'on' && key !== 'states') return added;
    const before = (node[key] ?? {}) as RawConfig;
    const members = mapValues(inDefinition.record(added, `${place} › ${key}`), (member, name) => {
      if (key === 'on') return [...listOf(member), ...listOf(getOwn(before, name))];
      return Object.hasOwn(before, name)
        ? refuse('definition', place, `it already has a state "${name}". Use "replace".`)
        : member;
    });
    return { ...before, ...members };
  });
  return { ...node, ...joined };
}

function namesIn({ states }: RawConfig): string[] {
  return Object.entries(states ?? {}).flatMap(([name, state]) => [name, ...namesIn(state)]);
}
