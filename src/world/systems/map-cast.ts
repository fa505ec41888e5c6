// Says which kind each object of an editor's map becomes in a scene.
import { show } from '../../core/index.js';
import type { Spawn } from '../../level/index.js';
import {
  hasEnemyWord,
  hasMonsterWord,
  isAccessoryName,
  isEnemyName,
  isHeroName,
  isStartName,
  lettersIn,
  MAX_NAME_LENGTH,
  normalizeName,
} from '../../level/internal.js';
import { type KindSpec, withOwnSettings } from '../definitions/kind.js';
import { HERO_TYPE, type Setup, type Spawnable, spawnTypeOfKind } from '../definitions/scene.js';

/** What an object becomes. */
export interface Role {
  readonly spawnable: Spawnable;
  /** If the role is a guess, the reason for it, such as `its name`. */
  readonly reason?: string;
}

/** These names for the hero's place are tried first, in this order, if no object is a `Player`. */
const START_NAMES = ['playerstart', 'playerspawn', 'start', 'spawnpoint'];

export class MapCast {
  readonly hero: Spawnable;
  /** Every hero in order, the first included. */
  readonly heroes: readonly Spawnable[];
  /** The first enemy of the scene's cast. */
  private readonly enemy: Spawnable | undefined;
  private readonly enemyKinds: ReadonlySet<string>;
  private readonly byChoice = new Map<string, Spawnable>();
  private readonly byLetter = new Map<string, Spawnable>();
  private readonly byCast = new Map<string, Spawnable>();
  private readonly byKindName = new Map<string, Spawnable>();

  /** @param choices The kind that the user has chosen for a type, a name, an alias or a layer. */
  constructor(setup: Setup, choices: Readonly<Record<string, unknown>>) {
    const { scene } = setup;
    const { byChoice, byLetter, byCast, byKindName } = this;
    const describe = (kind: string): Spawnable => {
      const tunedKind = setup.tunedKind(kind);
      const type = tunedKind.spec === scene.hero ? HERO_TYPE : spawnTypeOfKind(kind);
      const sizeWith: Spawnable['sizeWith'] = (set, place) => withOwnSettings(tunedKind, set, place).stats;
      return { kind, type, isProp: false, tunables: tunedKind.spec.tunablesByName, sizeWith };
    };
    const props = scene.physics?.spawnables(setup.overrides) ?? [];
    const isFoe = ({ isProjectile, team = 'foe' }: KindSpec): boolean =>
      !isProjectile && team !== (scene.hero.team ?? 'hero');
    const firstFoe = Object.values(scene.cast).find(isFoe);
    this.hero = describe(scene.hero.name);
    const others = scene.heroSpawns.slice(1).map(({ type, kind }) => ({ ...describe(kind.name), type }));
    this.heroes = [this.hero, ...others];
    // A hero is compared by identity, so every way of naming one must give the same object.
    const isHeros = (kind: string): boolean => this.heroes.some((each) => each.kind === kind);
    const actor = (kind: string): Spawnable => (isHeros(kind) ? this.hero : describe(kind));
    this.enemy = firstFoe && actor(firstFoe.name);
    this.enemyKinds = new Set(
      [...scene.kindsByName].flatMap(([name, kind]) => (isFoe(kind) && !isHeros(name) ? name : [])),
    );

    const cast = Object.entries(scene.cast).map(([type, { name }]): [string, Spawnable] => [type, actor(name)]);
    for (const prop of props.toReversed()) byKindName.set(normalizeName(prop.kind), prop);
    for (const { name, isProjectile } of scene.kinds)
      if (!isProjectile) byKindName.set(normalizeName(name), actor(name));
    byKindName.set('player', this.hero);
    if (this.enemy) byKindName.set('mob', this.enemy);
    for (const { type } of this.heroes) byLetter.set(type, this.hero);
    for (const [type, spawnable] of [...cast, ...props.map((prop): [string, Spawnable] => [prop.type, prop])]) {
      byLetter.set(type, spawnable);
      if (type.length > 1) byCast.set(normalizeName(type), spawnable);
    }
    for (const [type, kind] of Object.entries(choices))
      byChoice.set(keyOf(type), props.find((prop) => prop.kind === kind) ?? actor(kind as string));
  }

  /** The words that `named` knows, for an error message. */
  get names(): string[] {
    return [...new Set(['hero', 'enemy', ...[...this.byKindName.values()].map(({ kind }) => kind)])];
  }

  /** Returns what one word stands for: a kind, a key of the cast, the hero or an enemy. */
  named(type: string): Spawnable | undefined {
    const known = this.byOwnNames({ type });
    return known ?? (isHeroName(type) ? this.hero : isEnemyName(type) ? this.enemy : undefined);
  }

  /** Returns the kind that the user's choices or the scene's cast give to a name. */
  castAs(name: string): Spawnable | undefined {
    return this.byChoice.get(keyOf(name)) ?? this.byCast.get(normalizeName(name));
  }

  /** Gives a role to each object that can have one. The heroes' places come in the order of the heroes. */
  rolesOf(objects: readonly Spawn[]): Map<Spawn, Role> {
    const roles = new Map<Spawn, Role>();
    const give = (roleOf: (object: Spawn) => Role | undefined): void => {
      for (const object of objects) {
        const role = roles.has(object) ? undefined : roleOf(object);
        if (role) roles.set(object, role);
      }
    };
    const has = (test: (spawnable: Spawnable) => boolean): boolean =>
      [...roles.values()].some(({ spawnable }) => test(spawnable));

    give((object) => this.statedRoleOf(object));
    if (!has((spawnable) => spawnable === this.hero)) {
      const starts = findStarts(objects.filter((object) => !roles.has(object)));
      for (const [object, reason] of starts.slice(0, this.heroes.length))
        roles.set(object, { spawnable: this.hero, reason });
    }
    give((object) => this.roleByKindOf(object));
    // A map that says which objects are its enemies is taken at its word, so the looser guesses are made only if it does not.
    const isStated = has(({ kind }) => this.enemyKinds.has(kind));
    const guess = (reasonFor: (object: Spawn) => string | undefined): void =>
      give((object) => {
        const reason = reasonFor(object);
        return reason && this.enemy ? { spawnable: this.enemy, reason } : undefined;
      });
    guess(({ type, name = '' }) => (isEnemyName(type || name) ? 'its name' : undefined));
    if (!isStated) guess(whyEnemy);
    if (!has(({ kind }) => this.enemyKinds.has(kind))) guess(whyPerhapsEnemy);
    return roles;
  }

  /** The user's choices come first, by an object's name and then by its type. After those, its type comes before its name. */
  byOwnNames({ type, name = '' }: Pick<Spawn, 'type' | 'name'>): Spawnable | undefined {
    const usual = (label: string): Spawnable | undefined =>
      this.byCast.get(normalizeName(label)) ?? this.byKindName.get(normalizeName(label));
    return this.chosenFor([name, type]) ?? this.byLetter.get(type) ?? usual(type) ?? usual(name);
  }

  private chosenFor(labels: readonly string[]): Spawnable | undefined {
    return labels.map((label) => (label === '' ? undefined : this.byChoice.get(keyOf(label)))).find(Boolean);
  }

  /** Casting a whole layer does not turn the hero's start, which may be in that layer, into something else. */
  private statedRoleOf(object: Spawn): Role | undefined {
    const { type, name = '', aliases = [], layers = [] } = object;
    const own = this.byOwnNames(object);
    const isStart = own === this.hero || [type, name].some(isHeroName);
    const unlessStart = (found: Spawnable | undefined): Spawnable | undefined =>
      isStart && found !== this.hero ? undefined : found;
    const chosen =
      this.byChoice.size === 0
        ? undefined
        : (this.chosenFor([name, type]) ?? unlessStart(this.chosenFor([...aliases, ...pairsOf(object), ...layers])));
    const spawnable =
      chosen ??
      own ??
      unlessStart([...aliases, ...layers].map((label) => this.byCast.get(normalizeName(label))).find(Boolean));
    return spawnable && { spawnable };
  }

  /** Finds an enemy kind's name in a numbered name, an alias or a layer, such as `wolf_2` or `Wolves`. */
  private roleByKindOf({ type, name = '', aliases = [], layers = [] }: Spawn): Role | undefined {
    const kindIn = (label: string): Spawnable | undefined => {
      const letters = lettersIn(label);
      const found = [letters, letters.replace(/s$/, '')].map((each) => this.byKindName.get(each)).find(Boolean);
      return found && this.enemyKinds.has(found.kind) && !isEnemyName(label) ? found : undefined;
    };
    const isOther = [type, name].some((label) => isAccessoryName(label) || isHeroName(label));
    const label = isOther ? undefined : [type, name, ...aliases, ...layers].find(kindIn);
    return label === undefined
      ? undefined
      : { spawnable: kindIn(label) as Spawnable, reason: `the name ${show(label)}` };
  }
}

/** A single letter keeps its case, as it does in a text level, where `T` and `t` differ. */
function keyOf(name: string): string {
  return name.length === 1 ? name : normalizeName(name);
}

/** A choice can name any property with its value, as in `colour:green`. */
function pairsOf({ properties = {} }: Spawn): string[] {
  return Object.entries(properties).flatMap(([key, value]) =>
    typeof value === 'object' || String(value).length > MAX_NAME_LENGTH ? [] : `${key}:${value}`,
  );
}

/** Returns the choices that match none of the objects. */
export function unusedChoices(choices: readonly string[], objects: readonly Spawn[]): string[] {
  const unused = new Map(choices.map((choice) => [keyOf(choice), choice]));
  for (const object of objects) {
    if (unused.size === 0) break;
    const { type, name = '', aliases = [], layers = [] } = object;
    for (const label of [type, name, ...aliases, ...pairsOf(object), ...layers]) unused.delete(keyOf(label));
  }
  return [...unused.values()];
}

/** Returns the objects that best mark where the heroes start, each with the reason. Numbered ones come in order. */
function findStarts(objects: readonly Spawn[]): [Spawn, string][] {
  type Test = (object: Spawn) => string | undefined;
  const byName =
    (test: (label: string) => boolean): Test =>
    ({ type, name = '' }) =>
      [type, name].some(test) ? 'its name' : undefined;
  // A plain `spawn` can be the place of anything, so it counts only if nothing else about the object says what of.
  const plainStart: Test = ({ type, name = '', aliases = [], layers = [] }) => {
    const labels = [type, name].filter(Boolean);
    const isPlain = labels.every(
      (label) => isStartName(label) || /^(point|marker|main|default)?$/.test(lettersIn(label)),
    );
    return isPlain && labels.some(isStartName) && ![...aliases, ...layers].some(hasEnemyWord) ? 'its name' : undefined;
  };
  const tests: Test[] = [
    ...START_NAMES.slice(0, 2).map((start) => byName((label) => normalizeName(label) === start)),
    byName(isHeroName),
    ...START_NAMES.slice(2).map((start) => byName((label) => normalizeName(label) === start)),
    ({ aliases = [] }) => reasonFrom('the name', aliases.find(isHeroName)),
    ({ type, name = '', layers = [] }) =>
      [type, name].some(isAccessoryName) ? undefined : reasonFrom('its layer', layers.find(isHeroName)),
    plainStart,
    ({ type, name, layers = [] }) =>
      type || name
        ? undefined
        : reasonFrom(
            'its layer',
            layers.find((layer) => /^start/i.test(layer) && isStartName(layer)),
          ),
  ];
  const numberOf = ({ type, name = '' }: Spawn): number => Number(/\d{1,9}/.exec(`${name} ${type}`)?.[0] ?? 0);
  for (const test of tests) {
    const found = objects.flatMap((object): [Spawn, string][] => {
      const reason = test(object);
      return reason ? [[object, reason]] : [];
    });
    if (found.length > 0) return found.sort(([a], [b]) => numberOf(a) - numberOf(b));
  }
  return [];
}

function reasonFrom(what: string, label: string | undefined): string | undefined {
  return label && `${what} ${show(label)}`;
}

function whyEnemy({ type, name = '', aliases = [], layers = [] }: Spawn): string | undefined {
  if ([type, name].some((label) => isAccessoryName(label) || isHeroName(label))) return undefined;
  if ([type, name].some(hasEnemyWord)) return 'its name';
  return reasonFrom('the name', aliases.find(hasEnemyWord)) ?? reasonFrom('its layer', layers.find(hasEnemyWord));
}

/** The last resort, for a map that would otherwise have no enemy. */
function whyPerhapsEnemy({ type, name = '', aliases = [], layers = [], routeSource }: Spawn): string | undefined {
  if ([type, name].some((label) => isAccessoryName(label) || isHeroName(label))) return undefined;
  if ([type, name].some(hasMonsterWord)) return 'its name';
  const reason =
    reasonFrom('the name', aliases.find(hasMonsterWord)) ?? reasonFrom('its layer', layers.find(hasMonsterWord));
  return reason ?? (routeSource?.properties.length && (type || name) ? 'its patrol route' : undefined);
}
