import { getOwn, hypot, refuse } from '../../core/index.js';
import { type Level, type Point, type Spawn, Tile, withTerrain } from '../../level/index.js';
import { FIRST_TERRAIN, NoteList, normalizeName, placeOfSpawn } from '../../level/internal.js';
import type { Size } from '../actors/footprint.js';
import { MOST_ACTORS } from '../rules.js';
import { isCalled, type Role, Roles, settingsOf, startAmong } from './roles.js';
import { roomApart, roomNear } from './room.js';
import type { Setup } from './setup.js';

/** A move of more tiles than this is worth a note. */
const SLIGHT = 1;

/**
 * A copy of a level from an editor, as a scene plays it. It has only the scene's terrains, and spawns that the scene
 * knows and has room for. What was left out is added to its notes. `choices` are kinds, by type or name.
 */
export function adopted(
  level: Level,
  setup: Setup,
  isTopDown: boolean,
  choices: Readonly<Record<string, unknown>> = {},
): Level {
  const { terrain } = setup.scene;
  const roles = new Roles(setup, choices);
  const notes = new NoteList();
  const isTerrain = ({ type, x }: Spawn): boolean => getOwn(terrain, type) !== undefined && x >= 0 && x < level.width;
  const objects = level.spawns.filter((spawn) => !isTerrain(spawn));
  const start = objects.some((spawn) => roles.of(spawn) === roles.hero)
    ? undefined
    : startAmong(objects.filter((spawn) => !roles.of(spawn)));
  // From above, a spawn is the bottom of its tile, half a tile below the middle of its body.
  const drop = isTopDown ? 0.5 : 0;

  const spawns: Spawn[] = [];
  let hero: Spawn | undefined;
  for (const object of objects) {
    const role = object === start ? roles.hero : roles.of(object);
    const label = object.type || (object.name ?? '');
    if (!role) notes.add('object', label, `${label ? 'unknown' : 'without a type or a name'}, so it was left out.`);
    else if (role === roles.hero && hero)
      notes.add('object', label, 'the hero has a place already, so it was left out.');
    else {
      if (spawns.length > MOST_ACTORS)
        refuse('level', level.name, `it has over ${MOST_ACTORS} spawns, which is the limit.`);
      const set = settingsOf(object, role, notes);
      const wanted = { x: object.x, y: object.y - (isTopDown ? (object.height ?? 1) / 2 : 0) };
      const spot = roomNear(
        level,
        isTopDown,
        wanted,
        footprintOf(role, role.sizeUnder(set, placeOfSpawn(level, object)), isTopDown),
      );
      const remark = remarkOn(role, wanted, spot);
      if (remark) notes.add('object', label, `${object.where ?? 'one'} ${remark}`);
      if (spot) spawns.push({ type: role.type, x: spot.x, y: spot.y + drop, set, where: object.where });
      if (spot && role === roles.hero) hero = spawns.at(-1);
    }
  }
  for (const type of Object.keys(choices))
    if (!objects.some((spawn) => isCalled(spawn, type)))
      notes.add('object', type, 'the level has none of this type or name to spawn.');

  if (!hero) {
    const others = spawns.map(({ x, y }) => ({ x, y: y - drop }));
    const spot =
      roomApart(level, isTopDown, others, roles.hero.sizeUnder({}, level.name)) ??
      refuse('level', level.name, 'it has no "Player", and nowhere for the hero to stand. Add one, above solid tiles.');
    spawns.push({ type: roles.hero.type, x: spot.x, y: spot.y + drop });
    notes.add('level', '', `it has no "Player" to start at, so the hero was put at x ${spot.x}, y ${spot.y}.`);
  }

  const known = new Set(Object.values(terrain).map(normalizeName));
  const kept = (level.notes ?? []).filter(({ about, name }) => about !== 'terrain' || !known.has(normalizeName(name)));
  const ground = withTerrain({ ...inTerrain(level, terrain), spawns: level.spawns.filter(isTerrain) }, terrain);
  return { ...ground, spawns, notes: [...kept, ...notes.list()] };
}

/** From above, a prop lies on the ground, and need not be square. */
function footprintOf({ isProp }: Role, size: Size, isTopDown: boolean): Size {
  const side = Math.max(size.width, size.height);
  return isProp && isTopDown ? { width: side, height: side } : size;
}

function remarkOn({ kind }: Role, wanted: Point, spot: Point | undefined): string | undefined {
  if (!spot) return `is outside the level, or has no room for a ${kind}, so it was left out.`;
  const moved = hypot(spot.x - wanted.x, spot.y - wanted.y);
  return moved > SLIGHT ? `was moved ${moved.toFixed(1)} tiles, to where a ${kind} has room.` : undefined;
}

/** A save holds tiles as the scene's letters, so the level's terrains become the scene's of those names, or plain ground. */
function inTerrain(level: Level, legend: Readonly<Record<string, string>>): Level {
  const terrains = Object.entries(legend).map(([letter, name]) => ({ letter, name }));
  const codes = (level.terrains ?? []).map(({ name }) => {
    const index = terrains.findIndex((terrain) => normalizeName(terrain.name) === normalizeName(name));
    return index < 0 ? Tile.empty : FIRST_TERRAIN + index;
  });
  const tiles = codes.length === 0 ? level.tiles : level.tiles.map((tile) => codes[tile - FIRST_TERRAIN] ?? tile);
  return { ...level, tiles, terrains };
}
