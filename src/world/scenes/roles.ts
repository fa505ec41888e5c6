import { isRecord, type Plain, type Settings, type Tunables } from '../../core/index.js';
import type { Spawn } from '../../level/index.js';
import { type NoteList, normalizeName } from '../../level/internal.js';
import { type KindSpec, rebuilt } from '../kinds/kind-spec.js';
import { HERO_TYPE } from './scene-spec.js';
import type { Setup } from './setup.js';

/** What an editor's object can become. */
export interface Role {
  readonly kind: string;
  /** The type of spawn that stands for it. */
  readonly type: string;
  readonly isProp: boolean;
  readonly tunables: Tunables;
  readonly sizeUnder: (set: Settings, place: string) => { readonly width: number; readonly height: number };
}

/** What a map may call the hero's place, if nothing in it is a `Player`. */
const STARTS = ['playerstart', 'playerspawn', 'start', 'spawnpoint'];

/** No kind's name starts so, and a text level's letters are single. */
export function typeOfKind(kind: string): string {
  return `$${kind}`;
}

/** Says what an editor's objects become in a scene. */
export class Roles {
  readonly hero: Role;
  private readonly chosen = new Map<string, Role>();
  private readonly letters = new Map<string, Role>();
  private readonly usual = new Map<string, Role>();

  constructor(setup: Setup, choices: Readonly<Record<string, unknown>>) {
    const { scene } = setup;
    const roleOf = (kind: string): Role => {
      const build = setup.build(kind);
      const type = build.kind === scene.hero ? HERO_TYPE : typeOfKind(kind);
      const sizeUnder: Role['sizeUnder'] = (set, place) => rebuilt(build, set, place).stats;
      return { kind, type, isProp: false, tunables: build.kind.byName, sizeUnder };
    };
    const props = scene.physics?.roles(setup.overrides) ?? [];
    const isFoe = ({ isProjectile, team = 'foe' }: KindSpec): boolean =>
      !isProjectile && team !== (scene.hero.team ?? 'hero');
    const mob = Object.values(scene.cast).find(isFoe);
    this.hero = roleOf(scene.hero.name);
    // The hero has one role, however an object comes by it.
    const actor = (kind: string): Role => (kind === scene.hero.name ? this.hero : roleOf(kind));

    const cast = Object.entries(scene.cast).map(([type, { name }]): [string, Role] => [type, actor(name)]);
    for (const prop of props.toReversed()) this.usual.set(normalizeName(prop.kind), prop);
    for (const { name, isProjectile } of scene.kinds)
      if (!isProjectile) this.usual.set(normalizeName(name), actor(name));
    this.usual.set('player', this.hero);
    if (mob) this.usual.set('mob', actor(mob.name));
    this.letters.set(HERO_TYPE, this.hero);
    for (const [type, role] of [...cast, ...props.map((prop): [string, Role] => [prop.type, prop])]) {
      this.letters.set(type, role);
      if (type.length > 1) this.usual.set(normalizeName(type), role);
    }
    for (const [type, kind] of Object.entries(choices)) {
      const role = props.find((prop) => prop.kind === kind) ?? actor(kind as string);
      this.chosen.set(keyOf(type), role);
    }
  }

  /** The user's choice comes first, where a name is more particular than a type. Then a type outranks a name. */
  of({ type, name = '' }: Spawn): Role | undefined {
    const { chosen, letters, usual } = this;
    return (
      (name === '' ? undefined : chosen.get(keyOf(name))) ??
      chosen.get(keyOf(type)) ??
      letters.get(type) ??
      usual.get(normalizeName(type)) ??
      usual.get(normalizeName(name))
    );
  }
}

/** A single letter keeps its case, as in a text level, where `T` and `t` differ. */
function keyOf(name: string): string {
  return name.length === 1 ? name : normalizeName(name);
}

export function isCalled({ type, name }: Spawn, wanted: string): boolean {
  return [type, name ?? ''].some((each) => keyOf(each) === keyOf(wanted));
}

export function startAmong(spawns: readonly Spawn[]): Spawn | undefined {
  return STARTS.map((start) => spawns.find((spawn) => isCalled(spawn, start))).find(Boolean);
}

/** The properties of an object that are tunables of its kind, in any letter case. The others are noted. */
export function settingsOf({ properties = {}, set }: Spawn, { kind, tunables }: Role, notes: NoteList): Settings {
  const names = new Map(
    [...tunables.keys()].flatMap((name) =>
      [name, `${kind}.${name}`].map((spelling) => [normalizeName(spelling), name]),
    ),
  );
  const isGroup = (key: string): boolean => [...names.keys()].some((name) => name.startsWith(`${normalizeName(key)}.`));
  const settings: Record<string, Plain> = {};
  const take = (key: string, value: Plain): void => {
    const tunable = tunables.get(key) ?? tunables.get(names.get(normalizeName(key)) ?? '');
    if (tunable) {
      // An editor writes a property that was added and left blank as empty text.
      if (value === '' && typeof tunable.value !== 'string') return;
      settings[tunable.name] = Array.isArray(tunable.value) && typeof value === 'number' ? [value] : value;
    } else if (isRecord(value) && isGroup(key)) {
      for (const [member, inner] of Object.entries(value)) take(`${key}.${member}`, inner as Plain);
    } else notes.add('property', key, `unknown, as the ${kind} has no such tunable.`);
  };
  for (const [key, value] of Object.entries(properties)) take(key, value);
  return { ...settings, ...set } as Settings;
}
