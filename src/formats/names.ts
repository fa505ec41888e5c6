// The names that map makers commonly give to walls, open air, one-way platforms, ladders, hazards and slopes.

import { normalizeName, wordsIn } from '../level/internal.js';

/** Makes a test for one of these words, in the singular or the plural. */
function anyOf(words: string): RegExp {
  return new RegExp(`^(${words.trim().split(/\s+/).join('|')})(e?s)?$`);
}

export const SOLID = anyOf('solid collision collider collide collidable');
export const NOTHING = anyOf('empty air none sky void nothing blank');
export const LADDER = anyOf('ladder climbable climb');
/** These are usually there to be climbed, but can be scenery. */
export const LIKELY_LADDER = anyOf('rope vine');
export const HAZARD =
  anyOf(`spike hazard hazardous damage damaging hurt harm harmful kill killing killer killzone killbox
  death deathzone deadly lethal instakill danger dangerous`);
/** These usually hurt, but can be scenery or a mere barrier. */
export const LIKELY_HAZARD = anyOf('lava acid magma thorn trap');
/** Any of these words makes an IntGrid value open, wherever it comes in the value's name. */
export const OPEN =
  anyOf(`ladder climbable rope vine water lava acid spike hazard snow shade empty air none background bg
  decor decoration trigger spawn`);
/** These make an IntGrid value open only as the main word of its name, so that `sky_brick` is solid. */
const LIKELY_OPEN = anyOf(`sky void nothing blank open space walkable passable nonsolid nocollision liquid swim fog wind
  shadow light deco detail backdrop scenery checkpoint coin pickup goal exit start camera`);
const BEHIND = anyOf('background bg backdrop backwall back decor deco decoration decorative parallax fake shadow');
const NEGATION = anyOf('no non not');
const MASONRY = anyOf('wall solid block brick rock stone');
/** These are walls from the side and from above. */
export const WALL = anyOf(`wall obstacle obstruction boundary boundarie border barrier block blocker blocked blocking
  impassable unwalkable solid collision collider`);
/** These are solid from the side, but from above they are what one walks on. */
export const GROUND = anyOf('ground terrain floor land dirt grass earth rock stone brick path road sand');
/** A layer that is called `grass` or `rocks` is more often scenery than ground. */
export const GROUND_LAYER = anyOf('ground terrain floor land');
export const WALKED_ON = anyOf('floor ground land grass path road sand');
export const PLATFORM = anyOf('platform ledge');
/** These often hold a platformer's ground, but say too little for a guess. */
export const MAIN_LAYER = anyOf('main level world map foreground fg midground middle base');
export const CREATURE_LAYER = anyOf('enemy enemie foe mob monster npc spawn spawner spawnpoint entity entitie actor');
export const SLOPE = anyOf('slope sloped ramp incline');
const ONE_WAY_WORDS = '(oneway|1way|(jump|pass|drop|fall)thr(ough|u)|semi(solid|collidable)|(soft|thin|cloud)platform)';
const ONE_WAY = new RegExp(`${ONE_WAY_WORDS}(platform|collision|collider|block|floor|ground|ledge|slope|ramp)?s?$`);

/** Words that say nothing about what a thing is. */
const FILLER = anyOf(`is has can nez tile layer object obj area zone box shape grid int static top bottom left right mid
  middle center centre end up down upper lower small big large long short [a-z]`);
const PLACE = anyOf('floor ceiling wall ground pit');

export function hasWord(name: string, words: RegExp): boolean {
  return wordsIn(name).some((word) => words.test(word));
}

/** Returns the words that say what a thing is. There are none if the name says that it is scenery, or that it is not so. */
function mainWords(name: string): string[] {
  return isScenery(name) || hasWord(name, NEGATION) ? [] : wordsIn(name).filter((word) => !FILLER.test(word));
}

export function isScenery(name: string): boolean {
  return hasWord(name, BEHIND);
}

/** Whether a name's last main word is one of these. A `wooden_ladder_top` is a ladder, but a `ladder_shop` is not. */
export function isSortOf(name: string, words: RegExp): boolean {
  const all = mainWords(name);
  const [last = '', beforeLast = ''] = all.toReversed();
  // A `wall_climb` and a `brick_damage` are walls, although a `wall_ladder` and a `wall_spike` are not.
  if (/^(climb|climbable|damage)$/.test(last) && MASONRY.test(beforeLast)) return false;
  // In `spike_floor` and `killing_floor`, the last word says only where the thing is.
  return words.test(last) || (words === HAZARD && PLACE.test(last) && words.test(beforeLast));
}

/**
 * Whether a name has one of these words, and no other main word but those that are allowed. Layers are judged in this
 * way, because one called `walls and ladders` holds more than ladders.
 */
export function isOnly(name: string, words: RegExp, ...allowed: readonly RegExp[]): boolean {
  const all = mainWords(name);
  return (
    all.some((word) => words.test(word)) && all.every((word) => [words, ...allowed].some((each) => each.test(word)))
  );
}

export function isOneWayName(name: string): boolean {
  return !hasWord(name, NEGATION) && ONE_WAY.test((/^\s*1/.test(name) ? '1' : '') + mainWords(name).join(''));
}

/** Whether the name of a class or a property says outright that a tile is solid. */
export function isSolidName(name: string): boolean {
  return SOLID.test(normalizeName(name).replace(/^(is|has)/, ''));
}

export function isCollisionLayerName(name: string): boolean {
  return isSolidName(name) || isOnly(name, SOLID, WALL, GROUND, MAIN_LAYER);
}

/** Whether a name is one such as `NoCollision` or `non_solid`. */
function deniesWalls(name: string): boolean {
  return hasWord(name, NEGATION) && hasWord(name, WALL);
}

/** Whether the name of an IntGrid value says that it is not solid. */
export function isOpenValueName(name: string): boolean {
  if (isScenery(name) || deniesWalls(name)) return true;
  return !isSortOf(name, MASONRY) && (hasWord(name, OPEN) || isSortOf(name, LIKELY_OPEN));
}

/** Whether the name of an IntGrid layer says that it holds something other than walls. */
export function isOpenLayerName(name: string): boolean {
  return (
    isScenery(name) || deniesWalls(name) || [OPEN, LIKELY_OPEN, HAZARD].some((words) => isOnly(name, words, SOLID))
  );
}

/** What the name of a slope says about it. */
export interface SlopeName {
  /** 1 if the surface rises to the right, -1 if it falls, and 0 if the name does not say. */
  readonly rise: number;
  /** Whether the direction is beyond doubt. In `slope_left`, "left" could be the high side or the side that it faces. */
  readonly isSure: boolean;
  readonly isCeiling: boolean;
}

export function slopeNamed(name: string): SlopeName | undefined {
  const words = wordsIn(
    name.replace(/(slope|ramp)(?=up|down|left|right|[lr]$)|(up|down|left|right|^[lr])(?=slope|ramp)/gi, '$& '),
  );
  if (!words.some((word) => SLOPE.test(word)) || isScenery(name) || hasWord(name, NEGATION)) return undefined;
  const sign = (plus: RegExp, minus: RegExp): number =>
    Number(words.some((word) => plus.test(word))) - Number(words.some((word) => minus.test(word)));
  const upward = sign(
    /^(up|upward|uphill|asc|ascending|rising)$/,
    /^(down|downward|downhill|desc|descending|falling)$/,
  );
  const rightward = sign(/^(right|r|[ubt]r|[ns]e|east)$/, /^(left|l|[ubt]l|[ns]w|west)$/);
  return {
    rise: upward && rightward ? upward * rightward : upward || rightward,
    isSure: upward !== 0 && rightward === 0,
    isCeiling: words.some((word) => /^(ceil|ceiling|inverted)$/.test(word)),
  };
}

export function isSlopeLayerName(name: string): boolean {
  return isOnly(name, SLOPE, SOLID);
}
