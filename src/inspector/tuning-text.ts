import { shellQuote } from '../lab/internal.js';
import type { Knob } from './subjects/subject.js';

/** For any `foekit` command that takes a scene. */
export function flagsOf(knobs: readonly Knob[]): string {
  return knobs.map(({ tunable, value }) => `--set ${shellQuote(`${tunable.name}=${value}`)}`).join(' ');
}

/** The `set` of a scene's `start`. With `isPerKind`, that of each kind's `spawn` or `variant`. */
export function codeOf(knobs: readonly Knob[], isPerKind: boolean): string {
  const entries = knobs.map(({ tunable, owner, value }): Entry => {
    const own = owner === undefined ? tunable.name : tunable.name.slice(owner.length + 1);
    return [[...(owner === undefined ? [] : [owner]), ...own.split('.')], value];
  });
  if (!isPerKind) return `set: ${literalOf(entries)}`;
  return groupsOf(entries)
    .map(([owner, members]) => `// ${owner.replace(/\s+/g, ' ')}\nset: ${literalOf(members)}`)
    .join('\n');
}

type Entry = readonly [path: readonly string[], value: unknown];

function groupsOf(entries: readonly Entry[]): [string, Entry[]][] {
  const keys = [...new Set(entries.map(([[key]]) => key))];
  return keys.map((key) => [
    key,
    entries.filter(([[first]]) => first === key).map(([path, value]) => [path.slice(1), value]),
  ]);
}

function literalOf(entries: readonly Entry[]): string {
  if (entries[0]?.[0].length === 0) return JSON.stringify(entries[0][1]);
  const members = groupsOf(entries).map(
    ([key, group]) => `${/^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key)}: ${literalOf(group)}`,
  );
  return `{ ${members.join(', ')} }`;
}
