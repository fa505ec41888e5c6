// The names that map makers commonly give to the hero's start, to enemies, to routes and to moving platforms.

import type { Spawn } from './level.js';

/** Longer text is no name. Many objects can inherit the same text, so reading it for each would be slow. */
export const MAX_NAME_LENGTH = 200;

const ENEMY = 'enemy|enemies|ennemy|ennemies|mobs?|monsters?|foes?|baddies?|baddy|badguys?|hostiles?|opponents?';
const HERO = 'players?|hero|heroes';
const SPAWN = '(spawn|spawner|start|starting)s?(point|position|pos|location|marker)?s?';
const ENEMY_NAME = new RegExp(`^((${ENEMY})(${SPAWN})?|spawn(${ENEMY}))$`);
const ENEMY_WORD = new RegExp(`^(${ENEMY}|boss|bosses|miniboss|creatures?)$`);
const HERO_START = new RegExp(`^((${HERO})(${SPAWN})?|${SPAWN}(${HERO})|levelstart|mainplayer|maincharacter)$`);
const ANY_START = new RegExp(`^(${SPAWN}|entrance|entry|entrypoint|respawn|respawnpoint)$`);
const ROUTE_WORD = /^(path|route|patrol|patrolling|waypoint|track|rail|line|point)s?$/;
/** A name that ends in one of these words is that of something which belongs to an enemy, such as `enemy_wall`. */
const ACCESSORY_WORD =
  /^(path|route|waypoint|track|rail|line|wall|block|blocker|barrier|bound|boundary|boundaries|border|limit|edge|turn|stop|stopper|constraint|collider|collision|trigger|sensor|zone|area|room|arena|door|gate|key|button|switch|lever|bullet|projectile|target|camera|data|setting|config|spike|saw|trap|hazard|platform|floor|ground|statue|coin|gem|item|pickup|loot|chest|potion|checkpoint)(e?s)?$/;
/** The usual monsters of 2D games. foekit's own creatures are not here, as a scene that has one casts it by its name. */
const MONSTER_WORD =
  /^(slime|goblin|skeleton|zombie|orc|ghost|ghoul|troll|ogre|demon|imp|kobold|gremlin|mummy|vampire|dragon|bandit|alien|blob|snail|snake|rat|crab|wasp|beetle|scorpion|crawler|walker|flyer|turret|drone|guard|soldier)s?$/;

/** Returns the words of a name such as `deepWater_2`, in lower case and without its numbers. */
export function wordsIn(name: string): string[] {
  if (name === '' || name.length > MAX_NAME_LENGTH) return [];
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** Returns a name's letters alone, so that `Enemy_2` and `enemy` are equal. */
export function lettersIn(name: string): string {
  return wordsIn(name).join('');
}

/** Whether a name says "enemy" and nothing more, as `Enemy`, `monster_2` and `EnemySpawn` do. */
export function isEnemyName(name: string): boolean {
  return ENEMY_NAME.test(lettersIn(name));
}

/** Whether a name is that of a sort of enemy, as `SpiderEnemy` and `flying enemies` are, but `enemy_wall` is not. */
export function hasEnemyWord(name: string): boolean {
  return isEnemyName(name) || (wordsIn(name).some((word) => ENEMY_WORD.test(word)) && !isAccessoryName(name));
}

export function hasMonsterWord(name: string): boolean {
  return wordsIn(name).some((word) => MONSTER_WORD.test(word)) && !isAccessoryName(name);
}

/** Whether a name is that of a wall, a trigger, a coin or another thing that is no creature. */
export function isAccessoryName(name: string): boolean {
  return ACCESSORY_WORD.test(wordsIn(name).at(-1) ?? '');
}

/** Whether a name is that of the hero or of his start, as `Player 1`, `hero_spawn` and `P2` are. */
export function isHeroName(name: string): boolean {
  return HERO_START.test(lettersIn(name)) || /^p\d$/i.test(name);
}

/** Whether a name is that of a start, without saying whose, as `Spawn` and `start point` are. */
export function isStartName(name: string): boolean {
  return ANY_START.test(lettersIn(name));
}

export function hasRouteWord(name: string): boolean {
  return wordsIn(name).some((word) => ROUTE_WORD.test(word));
}

/** Returns what to call an object in a note. It is a name by which the object can be cast, or else empty. */
export function labelOfSpawn({ type, name, aliases }: Pick<Spawn, 'type' | 'name' | 'aliases'>): string {
  return type || name || (aliases?.[0] ?? '');
}
