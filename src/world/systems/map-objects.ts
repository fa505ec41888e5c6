// Fits a level from an editor such as Tiled or LDtk to a scene: it casts the level's objects, and finds each a place.
import { hypot, refuse, show, unknownName } from '../../core/index.js';
import { findTiles, type Level, type Point, type Spawn } from '../../level/index.js';
import { labelOfSpawn, lettersIn, NoteList, placeOfSpawn, rulesOf } from '../../level/internal.js';
import { MAX_ACTORS } from '../constants.js';
import type { Setup, Size, Spawnable } from '../definitions/scene.js';
import type { MotionStrategy } from '../state/state.js';
import { MapCast, type Role, unusedChoices } from './map-cast.js';
import { PlaceFinder } from './map-places.js';
import { settingsOf } from './map-settings.js';
import { freeSpotForHero, freeSpotForObject, hasGroundBelow } from './map-spots.js';
import { fitTerrainsToScene } from './map-terrains.js';

/** A map's reader says where the object of each platform is in the file. */
type LevelWithPlatformObjects = Level & { readonly platformObjects?: readonly string[] };

/** An object that is moved by more tiles than this gets a note. */
const MAX_SILENT_MOVE = 1;
/** An added hero looks for room beside this many of the other actors. */
const MAX_ACTORS_TRIED = 16;

/**
 * Returns a copy of an editor's level as a scene plays it. The copy has only the scene's terrains, and only the spawns
 * that the scene knows and has room for. Its notes say what was guessed and what was left out.
 *
 * @param choices The kind that the user has chosen for a type, a name, an alias or a layer.
 */
export function fitLevelToScene(
  given: Level,
  setup: Setup,
  motion: MotionStrategy,
  choices: Readonly<Record<string, unknown>> = {},
): Level {
  const cast = new MapCast(setup, choices);
  const { placements = [], ...map } = given;
  const level = fitTerrainsToScene(withCastTerrains(withCastPlatforms(map, cast), cast), setup.scene);
  const list = new SpawnList(level, motion, cast);
  const { notes } = list;
  const added = placements.map(({ type, tile }) => ({
    tile,
    spawnable:
      cast.named(type) ?? refuse('level', level.name, `cannot place that: ${unknownName('kind', type, cast.names)}`),
  }));
  const addsHero = added.some(({ spawnable }) => spawnable === cast.hero);

  for (const { spawnable, tile } of added) if (tile) list.addAtTile(spawnable, tile);
  const roles = cast.rolesOf(level.spawns);
  // Each `Player` of a map is the place of the next hero. The actors otherwise keep the order of the file.
  const starts = [...roles].flatMap(([object, { spawnable }]) => (spawnable === cast.hero ? [object] : []));
  let startsSeen = 0;
  const painted = new Set(given.terrains?.flatMap((terrain) => (rulesOf(terrain) ? lettersIn(terrain.name) : [])));
  for (const each of level.spawns) {
    const isStart = roles.get(each)?.spawnable === cast.hero;
    const object = isStart ? starts[startsSeen++] : each;
    const [role, label] = [roles.get(object), labelOfSpawn(object)];
    // An object such as a `Ladder` is in the level's tiles already.
    if (!role && painted.has(lettersIn(label))) continue;
    if (!role) notes.add('object', label, `${label ? 'unknown' : unnamedIn(object)}, so it was left out.`);
    else if (isStart && (addsHero || !list.nextHero))
      notes.add('object', label, 'the hero has a place already, so it was left out.');
    else list.addObject(object, role);
  }
  for (const type of unusedChoices(Object.keys(choices), [
    ...level.spawns,
    ...placements.map(({ type }) => ({ type, x: 0, y: 0 })),
  ]))
    notes.add('object', type, 'the level has no object of this type, name or layer to spawn.');

  const unplaced = added.flatMap(({ spawnable, tile }) => (tile ? [] : spawnable));
  if (added.length > 0) list.addAtFreePlaces(addsHero || list.hasHero ? unplaced : [cast.hero, ...unplaced]);
  else if (!list.hasHero) list.addMissingHero();
  return { ...level, spawns: list.spawns, notes: [...(level.notes ?? []), ...notes.list()] };
}

function unnamedIn({ layers = [] }: Spawn): string {
  return `without a type or a name${layers.length > 0 ? `, in the layer ${show(layers[0])}` : ''}`;
}

/** An object that was read as a moving platform is only an actor or a prop if it is cast by name, and otherwise only a platform. */
function withCastPlatforms(level: LevelWithPlatformObjects, cast: MapCast): LevelWithPlatformObjects {
  const { platformObjects = [] } = level;
  const actors = level.spawns.filter((spawn) => spawn.isPlatform && cast.byOwnNames(spawn));
  const spawns = level.spawns.filter((spawn) => !spawn.isPlatform || actors.includes(spawn));
  if (actors.length === 0) return { ...level, spawns };
  const isKept = (_: unknown, i: number): boolean => !actors.some(({ where }) => where === platformObjects[i]);
  const platforms = level.platforms?.filter(isKept);
  const labels = new Set(actors.map(labelOfSpawn));
  const notes = level.notes?.filter(({ about, name }) => about !== 'object' || !labels.has(name));
  return {
    ...level,
    spawns,
    platforms: platforms?.length ? platforms : undefined,
    platformObjects: platformObjects.filter(isKept),
    notes,
  };
}

/**
 * A tile with a class is read as a terrain. If that class is cast as a kind, each such tile is an object.
 * A ladder or a hazard that is cast is then only that kind. One that was drawn as an object is among the spawns already.
 */
function withCastTerrains(level: Level, cast: MapCast): Level {
  if (!level.terrains?.length) return level;
  // The objects `Spike1` and `Spike2` were both painted as the terrain `Spike`.
  const castObjects = new Set(
    level.spawns.flatMap((spawn) => (cast.byOwnNames(spawn) ? lettersIn(labelOfSpawn(spawn)) : [])),
  );
  const names = level.terrains
    .filter((each) => cast.castAs(each.name) || (rulesOf(each) && castObjects.has(lettersIn(each.name))))
    .map(({ name }) => name);
  if (names.length === 0) return level;
  const drawn = new Set(level.spawns.map((spawn) => lettersIn(labelOfSpawn(spawn))));
  const isObject = (type: string): boolean =>
    drawn.has(lettersIn(type)) && level.terrains?.some((each) => each.name === type && rulesOf(each)) === true;
  const terrains = level.terrains?.map((each) =>
    names.includes(each.name) ? { letter: each.letter, name: each.name } : each,
  );
  const stamps = names
    .filter((type) => !isObject(type))
    .flatMap((type) =>
      findTiles(level, type).map(({ x, y }): Spawn => {
        return { type, x, y: y + 0.5, where: `the tile at column ${x - 0.5}, row ${y - 0.5}` };
      }),
    );
  const notes = level.notes?.filter(({ about, name }) => about !== 'terrain' || !names.includes(name));
  return { ...level, terrains, spawns: [...level.spawns, ...stamps], notes };
}

/** Collects the spawns of a level as a scene plays it, with a note for each choice that was made. */
class SpawnList {
  readonly spawns: Spawn[] = [];
  readonly notes = new NoteList();
  private readonly heroSpots: Point[] = [];
  private readonly otherSpots: Point[] = [];

  constructor(
    private readonly level: Level,
    private readonly motion: MotionStrategy,
    private readonly cast: MapCast,
  ) {}

  get hasHero(): boolean {
    return this.heroSpots.length > 0;
  }

  /** The first hero who has no place yet. */
  get nextHero(): Spawnable | undefined {
    return this.cast.heroes[this.heroSpots.length];
  }

  addObject(object: Spawn, { spawnable: role, reason }: Role): void {
    const { level, motion, notes } = this;
    const spawnable = this.resolve(role);
    const label = labelOfSpawn(object);
    const set = settingsOf(object, spawnable, notes);
    const wanted = { x: object.x, y: object.y - motion.spawnOffset * (object.height ?? 1) };
    const size = this.sizeOf(spawnable, set, placeOfSpawn(level, object));
    const spot = freeSpotForObject(level, motion, wanted, size);
    const remark = describeMove(spawnable, wanted, spot);
    if (remark) notes.add('object', label, `${object.where ?? 'one'} ${remark}`);
    if (!spot) return;
    const isHero = role === this.cast.hero;
    if (isHero && motion.hasGravity && !hasGroundBelow(level, spot, size))
      notes.add('object', label, 'there is no ground below it, so the hero will fall. Move him with --place hero.');
    if (reason)
      notes.add(
        'object',
        label,
        `by ${reason}, it was taken as ${isHero ? "the hero's start" : `an enemy (${spawnable.kind})`}.`,
      );
    const route = isHero || spawnable.isProp ? undefined : object.route;
    if (route && object.routeSource?.guess) notes.add('object', label, object.routeSource.guess);
    this.add(spawnable, spot, { set, where: object.where, ...(route && { route }) });
  }

  addAtTile(role: Spawnable, { x, y }: Point): void {
    const { level, motion } = this;
    const spawnable = this.resolve(role);
    const wanted = { x: x + 0.5, y: y + 1 - motion.spawnOffset };
    const spot =
      freeSpotForObject(level, motion, wanted, this.sizeOf(spawnable)) ??
      refuse(
        'level',
        level.name,
        `there is no room for the ${spawnable.kind} at column ${x}, row ${y}, or within two tiles of it.`,
      );
    const remark = describeMove(spawnable, wanted, spot);
    if (remark) this.notes.add('level', '', `the ${spawnable.kind} at column ${x}, row ${y} ${remark}`);
    this.add(spawnable, spot, { where: `column ${x}, row ${y}` });
  }

  /** Puts the hero near another actor, and any other actor near the hero. */
  addAtFreePlaces(roles: readonly Spawnable[]): void {
    if (roles.length === 0) return;
    const { level, motion, cast, heroSpots, otherSpots } = this;
    const sizes = [cast.hero, ...roles].map((each) => this.sizeOf(each));
    const [width, height] = (['width', 'height'] as const).map((side) => Math.max(...sizes.map((size) => size[side])));
    const finder = new PlaceFinder(level, motion, { width, height });
    for (const role of roles.toSorted((a, b) => Number(b === cast.hero) - Number(a === cast.hero))) {
      const spawnable = this.resolve(role);
      const others = this.hasHero ? [heroSpots[0]] : otherSpots.slice(0, MAX_ACTORS_TRIED);
      const found = finder.near(others, [...heroSpots, ...otherSpots]);
      const advice = `Check what is solid, or give a tile, as in --place ${spawnable.kind}=COLUMN,ROW.`;
      const spot =
        (others.length > 0 ? found?.spot : finder.first()) ??
        refuse('level', level.name, `it has no free place for the ${spawnable.kind} to stand. ${advice}`);
      const tile = `column ${Math.floor(spot.x)}, row ${Math.ceil(spot.y) - 1}`;
      const doubt =
        found && !found.isConnected
          ? ` That is the nearest floor with room, and it cannot walk from there to the ${this.hasHero ? 'hero' : 'enemy'}.`
          : '';
      this.notes.add('level', '', `the ${spawnable.kind} was placed at ${tile}.${doubt}`);
      this.add(spawnable, spot, { where: tile });
    }
  }

  addMissingHero(): void {
    const { level, motion, cast } = this;
    const spot =
      freeSpotForHero(level, motion, this.otherSpots, this.sizeOf(cast.hero)) ??
      refuse('level', level.name, 'it has no "Player", and nowhere for the hero to stand. Add one, above solid tiles.');
    this.notes.add('level', '', `it has no "Player" to start at, so the hero was put at x ${spot.x}, y ${spot.y}.`);
    this.add(cast.hero, spot, {});
  }

  /** The hero's role stands for whichever hero is next. */
  private resolve(role: Spawnable): Spawnable {
    if (role !== this.cast.hero) return role;
    return this.nextHero ?? refuse('level', this.level.name, 'more heroes are placed in it than the scene has.');
  }

  /** From above, a footprint is square but a prop need not be, so a prop is given room for its longer side. */
  private sizeOf(spawnable: Spawnable, set = {}, place = this.level.name): Size {
    const size = spawnable.sizeWith(set, place);
    const side = Math.max(size.width, size.height);
    return spawnable.isProp && !this.motion.hasGravity ? { width: side, height: side } : size;
  }

  private add(spawnable: Spawnable, spot: Point, more: Partial<Spawn>): void {
    const { level, motion, spawns } = this;
    if (spawns.length > MAX_ACTORS)
      refuse('level', level.name, `it has over ${MAX_ACTORS} spawns, which is the limit.`);
    spawns.push({ type: spawnable.type, x: spot.x, y: spot.y + motion.spawnOffset, ...more });
    (this.cast.heroes.includes(spawnable) ? this.heroSpots : this.otherSpots).push(spot);
  }
}

function describeMove({ kind }: Spawnable, wanted: Point, spot: Point | undefined): string | undefined {
  if (!spot) return `is outside the level, or has no room for a ${kind}, so it was left out.`;
  const moved = hypot(spot.x - wanted.x, spot.y - wanted.y);
  return moved > MAX_SILENT_MOVE ? `was moved ${moved.toFixed(1)} tiles, to where a ${kind} has room.` : undefined;
}
