// Fits a level from an editor such as Tiled or LDtk to a scene: which kind each object becomes, and where it goes.
import { hypot, isRecord, type Plain, refuse, type Settings } from '../../core/index.js';
import { type Level, type Point, type Spawn, Tile } from '../../level/index.js';
import { codeAt, isGround, NoteList, normalizeName, placeOfSpawn } from '../../level/internal.js';
import { MAX_ACTORS } from '../constants.js';
import { type KindSpec, withOwnSettings } from '../definitions/kind.js';
import { HERO_TYPE, type Setup, type Size, type Spawnable, spawnTypeOfKind } from '../definitions/scene.js';
import type { MotionStrategy } from '../state/state.js';
import { fitTerrainsToScene } from './map-terrains.js';

/** The names that a map may give to the hero's place, if none of its objects is a `Player`. */
const START_NAMES = ['playerstart', 'playerspawn', 'start', 'spawnpoint'];
/** The steps, in tiles, by which an object may be moved to get it out of a wall. */
const NUDGES = [0, -1, 1, -2, 2];
/** An object that is moved by more tiles than this gets a note. */
const MAX_SILENT_MOVE = 1;
/** An object that is more tiles than this above the level is taken to be unused, and not to fall in. */
const MAX_HEIGHT_ABOVE_LEVEL = 8;
/** If a map has no place for the hero, he is put this many steps from the nearest other actor. */
const HERO_DISTANCE = 12;

/**
 * Returns a copy of an editor's level as a scene plays it. The copy has only the scene's terrains, and only the spawns
 * that the scene knows and has room for. Its notes say what was left out.
 *
 * @param choices The kind that the user has chosen for a type or a name of object.
 */
export function fitLevelToScene(
  given: Level,
  setup: Setup,
  motion: MotionStrategy,
  choices: Readonly<Record<string, unknown>> = {},
): Level {
  const level = fitTerrainsToScene(given, setup.scene);
  const kinds = new ObjectKinds(setup, choices);
  const notes = new NoteList();
  const objects = level.spawns;
  const hasPlayer = objects.some((spawn) => kinds.of(spawn) === kinds.hero);
  const start = hasPlayer ? undefined : findStart(objects.filter((spawn) => !kinds.of(spawn)));
  const { spawnOffset } = motion;

  const spawns: Spawn[] = [];
  let heroesPlaced = 0;
  for (const object of objects) {
    const found = object === start ? kinds.hero : kinds.of(object);
    // Each `Player` of a map is the place of the next hero.
    const spawnable = found === kinds.hero ? (kinds.heroes[heroesPlaced] ?? found) : found;
    const label = object.type || (object.name ?? '');
    if (!spawnable)
      notes.add('object', label, `${label ? 'unknown' : 'without a type or a name'}, so it was left out.`);
    else if (found === kinds.hero && heroesPlaced === kinds.heroes.length)
      notes.add('object', label, 'the hero has a place already, so it was left out.');
    else {
      if (spawns.length > MAX_ACTORS)
        refuse('level', level.name, `it has over ${MAX_ACTORS} spawns, which is the limit.`);
      const set = settingsOf(object, spawnable, notes);
      const wanted = { x: object.x, y: object.y - spawnOffset * (object.height ?? 1) };
      const size = spawnable.sizeWith(set, placeOfSpawn(level, object));
      const spot = freeSpotForObject(level, motion, wanted, spawnable.isProp ? sizeOfProp(motion, size) : size);
      const remark = describeMove(spawnable, wanted, spot);
      if (remark) notes.add('object', label, `${object.where ?? 'one'} ${remark}`);
      if (spot) spawns.push({ type: spawnable.type, x: spot.x, y: spot.y + spawnOffset, set, where: object.where });
      if (spot && found === kinds.hero) heroesPlaced++;
    }
  }
  for (const type of Object.keys(choices))
    if (!objects.some((spawn) => isCalled(spawn, type)))
      notes.add('object', type, 'the level has none of this type or name to spawn.');

  if (heroesPlaced === 0) {
    const others = spawns.map(({ x, y }) => ({ x, y: y - spawnOffset }));
    const spot =
      freeSpotForHero(level, motion, others, kinds.hero.sizeWith({}, level.name)) ??
      refuse('level', level.name, 'it has no "Player", and nowhere for the hero to stand. Add one, above solid tiles.');
    spawns.push({ type: kinds.hero.type, x: spot.x, y: spot.y + spawnOffset });
    notes.add('level', '', `it has no "Player" to start at, so the hero was put at x ${spot.x}, y ${spot.y}.`);
  }

  return { ...level, spawns, notes: [...(level.notes ?? []), ...notes.list()] };
}

/** Says what each of an editor's objects becomes in a scene. */
class ObjectKinds {
  readonly hero: Spawnable;
  /** Every hero in order, the first included. */
  readonly heroes: readonly Spawnable[];
  private readonly byChoice = new Map<string, Spawnable>();
  private readonly byLetter = new Map<string, Spawnable>();
  private readonly byUsualName = new Map<string, Spawnable>();

  constructor(setup: Setup, choices: Readonly<Record<string, unknown>>) {
    const { scene } = setup;
    const { byChoice, byLetter, byUsualName } = this;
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

    const cast = Object.entries(scene.cast).map(([type, { name }]): [string, Spawnable] => [type, actor(name)]);
    for (const prop of props.toReversed()) byUsualName.set(normalizeName(prop.kind), prop);
    for (const { name, isProjectile } of scene.kinds)
      if (!isProjectile) byUsualName.set(normalizeName(name), actor(name));
    byUsualName.set('player', this.hero);
    if (firstFoe) byUsualName.set('mob', actor(firstFoe.name));
    for (const { type } of this.heroes) byLetter.set(type, this.hero);
    for (const [type, spawnable] of [...cast, ...props.map((prop): [string, Spawnable] => [prop.type, prop])]) {
      byLetter.set(type, spawnable);
      if (type.length > 1) byUsualName.set(normalizeName(type), spawnable);
    }
    for (const [type, kind] of Object.entries(choices))
      byChoice.set(keyOf(type), props.find((prop) => prop.kind === kind) ?? actor(kind as string));
  }

  /** The user's choices come first, by an object's name and then by its type. After those, its type comes before its name. */
  of({ type, name = '' }: Spawn): Spawnable | undefined {
    const { byChoice, byLetter, byUsualName } = this;
    const chosen = (name === '' ? undefined : byChoice.get(keyOf(name))) ?? byChoice.get(keyOf(type));
    return chosen ?? byLetter.get(type) ?? byUsualName.get(normalizeName(type)) ?? byUsualName.get(normalizeName(name));
  }
}

/** A single letter keeps its case, as it does in a text level, where `T` and `t` differ. */
function keyOf(name: string): string {
  return name.length === 1 ? name : normalizeName(name);
}

function isCalled({ type, name }: Spawn, wanted: string): boolean {
  return [type, name ?? ''].some((each) => keyOf(each) === keyOf(wanted));
}

function findStart(spawns: readonly Spawn[]): Spawn | undefined {
  return START_NAMES.map((name) => spawns.find((spawn) => isCalled(spawn, name))).find(Boolean);
}

/** Returns the properties of an object that are tunables of its kind, in any letter case. Each other property gets a note. */
function settingsOf({ properties = {}, set }: Spawn, { kind, tunables }: Spawnable, notes: NoteList): Settings {
  const names = new Map(
    [...tunables.keys()].flatMap((name) =>
      [name, `${kind}.${name}`].map((spelling) => [normalizeName(spelling), name]),
    ),
  );
  const isGroup = (key: string): boolean => [...names.keys()].some((name) => name.startsWith(`${normalizeName(key)}.`));
  const settings: Record<string, Plain> = {};
  const read = (key: string, value: Plain): void => {
    const tunable = tunables.get(key) ?? tunables.get(names.get(normalizeName(key)) ?? '');
    if (tunable) {
      // An editor writes empty text for a property that was added and left blank.
      if (value === '' && typeof tunable.value !== 'string') return;
      settings[tunable.name] = Array.isArray(tunable.value) && typeof value === 'number' ? [value] : value;
    } else if (isRecord(value) && isGroup(key)) {
      for (const [member, inner] of Object.entries(value)) read(`${key}.${member}`, inner as Plain);
    } else notes.add('property', key, `unknown, as the ${kind} has no such tunable.`);
  };
  for (const [key, value] of Object.entries(properties)) read(key, value);
  return { ...settings, ...set } as Settings;
}

/** From above, a footprint is square but a prop need not be, so a prop is given room for its longer side. */
function sizeOfProp({ hasGravity }: MotionStrategy, size: Size): Size {
  const side = Math.max(size.width, size.height);
  return hasGravity ? size : { width: side, height: side };
}

function describeMove({ kind }: Spawnable, wanted: Point, spot: Point | undefined): string | undefined {
  if (!spot) return `is outside the level, or has no room for a ${kind}, so it was left out.`;
  const moved = hypot(spot.x - wanted.x, spot.y - wanted.y);
  return moved > MAX_SILENT_MOVE ? `was moved ${moved.toFixed(1)} tiles, to where a ${kind} has room.` : undefined;
}

/**
 * The nearest place at which a body is clear of walls, and not sunk into a platform. Objects need this because they are
 * placed by eye, for art of another size than foekit's bodies.
 */
function freeSpotForObject(level: Level, motion: MotionStrategy, at: Point, size: Size): Point | undefined {
  if (!(at.y >= -MAX_HEIGHT_ABOVE_LEVEL && at.y <= level.height + (motion.hasGravity ? 0 : 1))) return undefined;
  const [column, row] = [Math.floor(at.x), Math.floor(at.y)];
  const isSunk = motion.hasGravity && codeAt(level, column, row) === Tile.oneWay;
  const free = (point: Point): Point | undefined => motion.freeSpotNear(level, point, size);
  const inPlace = free(isSunk ? { x: at.x, y: row } : at);
  if (inPlace) return inPlace;

  const xs = [at.x, ...NUDGES.map((step) => column + step + 0.5)];
  const ys = [at.y, ...NUDGES.map((step) => row + step + motion.spawnOffset)];
  const distance = ({ x, y }: Point): number => hypot(x - at.x, y - at.y);
  return ys.flatMap((y) => xs.flatMap((x) => free({ x, y }) ?? [])).sort((a, b) => distance(a) - distance(b))[0];
}

/** Searches outward from the other actors, through open tiles, for a place to stand that is some way from them. */
function freeSpotForHero(
  level: Level,
  motion: MotionStrategy,
  others: readonly Point[],
  size: Size,
): Point | undefined {
  const { width, height, tiles } = level;
  const cellOf = ({ x, y }: Point): number =>
    Math.min(Math.max(Math.ceil(y) - 1, 0), height - 1) * width + Math.floor(x);
  const seen = new Uint8Array(tiles.length);
  const firstOpen = tiles.findIndex((tile) => tile !== Tile.solid);
  let frontier = others.length > 0 ? others.map(cellOf) : firstOpen < 0 ? [] : [firstOpen];
  for (const cell of frontier) seen[cell] = 1;
  let best: Point | undefined;
  for (let steps = 0; frontier.length > 0 && !(best && steps > HERO_DISTANCE); steps++) {
    const next: number[] = [];
    let found: Point | undefined;
    for (const cell of frontier) {
      const [column, row] = [cell % width, Math.floor(cell / width)];
      if (!motion.hasGravity || isGround(codeAt(level, column, row + 1)))
        found ??= motion.freeSpotNear(level, { x: column + 0.5, y: row + 1 - motion.spawnOffset }, size);
      const [left, right] = [column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1];
      for (const neighbour of [left, right, cell - width, cell + width]) {
        if (seen[neighbour] !== 0 || tiles[neighbour] === Tile.solid) continue;
        seen[neighbour] = 1;
        next.push(neighbour);
      }
    }
    best = found ?? best;
    frontier = next;
  }
  return best;
}
