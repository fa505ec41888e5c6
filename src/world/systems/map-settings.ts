// Turns the properties of an editor's object into values for the tunables of its kind.
import { isRecord, type Plain, type Settings, show } from '../../core/index.js';
import type { Spawn } from '../../level/index.js';
import { type NoteList, normalizeName } from '../../level/internal.js';
import type { Spawnable } from '../definitions/scene.js';

/** LDtk allows no dot in a field's name, and writes `_` in its place. So dots are ignored when names are compared. */
function keyOf(name: string): string {
  return normalizeName(name).replaceAll('.', '');
}

/** A speed of over this many times the kind's own was probably meant in pixels. */
const MAX_LIKELY_SPEED_FACTOR = 10;

function looksLikePixels(name: string, usual: unknown, value: Plain): boolean {
  return (
    /speed$/i.test(name) && typeof usual === 'number' && usual > 0 && Number(value) > usual * MAX_LIKELY_SPEED_FACTOR
  );
}

/** Returns the properties of an object that are tunables of its kind, in any letter case. Each other property gets a note. */
export function settingsOf(object: Spawn, { kind, tunables }: Spawnable, notes: NoteList): Settings {
  const { properties = {}, routeSource, set } = object;
  const spellings = [...tunables.keys()].flatMap((name) =>
    [name, `${kind}.${name}`].map((spelling) => ({ name, dotted: normalizeName(spelling), key: keyOf(spelling) })),
  );
  const isGroup = (key: string): boolean => spellings.some(({ dotted }) => dotted.startsWith(`${normalizeName(key)}.`));
  const routeKeys = new Set(routeSource?.properties);
  const settings: Record<string, Plain> = {};
  const read = (key: string, value: Plain): void => {
    const [wanted, wantedDotted] = [keyOf(key), normalizeName(key)];
    const matches = spellings.filter((each) => each.key === wanted);
    const names = tunables.has(key) ? [key] : [...new Set(matches.map(({ name }) => name))];
    // Of several, only a tunable whose dots are just as the property has them can be meant.
    const exact = names.length > 1 ? matches.filter(({ dotted }) => dotted === wantedDotted) : [];
    const name = names.length === 1 ? names[0] : exact.length === 1 ? exact[0].name : undefined;
    if (names.length > 1 && !(name && key.includes('.'))) {
      const result = name ? `It was taken as ${show(name)}.` : 'It sets neither, so rename one of the tunables.';
      notes.add('property', key, `it could be the ${kind}'s ${names.map(show).join(' or ')}. ${result}`);
    }
    const tunable = name === undefined ? undefined : tunables.get(name);
    if (tunable) {
      // An editor writes empty text for a property that was added and left blank.
      if (value === '' && typeof tunable.value !== 'string') return;
      if (looksLikePixels(tunable.name, tunable.value, value))
        notes.add(
          'property',
          key,
          `it is far above the ${kind}'s own. Check that it is in tiles a second, and not pixels.`,
        );
      settings[tunable.name] = Array.isArray(tunable.value) && typeof value === 'number' ? [value] : value;
    } else if (isRecord(value) && isGroup(key)) {
      for (const [member, inner] of Object.entries(value)) read(`${key}.${member}`, inner as Plain);
    } else if (names.length === 0 && !routeKeys.has(key))
      notes.add('property', key, `unknown, as the ${kind} has no such tunable.`);
  };
  for (const [key, value] of Object.entries(properties)) read(key, value);
  return { ...settings, ...set } as Settings;
}
