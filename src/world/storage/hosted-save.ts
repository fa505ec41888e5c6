// The part of a `foekit-foes` save that is not a foe: the bullets, the sky, what has befallen the puppets, and so on.
import { inSave, RANDOM_STATE_LIMITS, refuse, type Stored, TIME_SCALE_LIMITS } from '../../core/index.js';
import { MAX_HEROES, MAX_TICK } from '../constants.js';
import { WorldBullets } from '../features/bullets/host.js';
import { loadBullets, saveBullets } from '../features/bullets/storage.js';
import { DROP_FIELDS } from '../features/gear.js';
import { NOISE_FIELDS } from '../features/noises.js';
import { SKY_FIELDS } from '../features/sky.js';
import { loadFields, saveFields, type ValuesOf } from '../state/fields.js';
import { changeSurroundings, type WorldState } from '../state/state.js';
import { loadActor, saveActor } from './save.js';

/** The fields of the surroundings that are saved here. Tokens are saved with the foes that hold them. */
const FIELDS = { ...SKY_FIELDS, ...DROP_FIELDS, ...NOISE_FIELDS };
type Fields = ValuesOf<typeof FIELDS>;
const KEYS = ['tick', 'timeScale', 'random', 'heroes', 'bullets', ...Object.keys(FIELDS)];

export function saveHostedWorld(world: WorldState): Stored {
  const { tick, rawTimeScale: timeScale, random, heroes, surroundings, bullets } = world;
  const saved = { tick, timeScale, random: random.state, heroes: heroes.map(saveActor), ...saveBullets(bullets?.pool) };
  saveFields<Fields>(FIELDS, surroundings, saved);
  return saved;
}

/** Checks what `saveHostedWorld` wrote, and returns a function that gives it to the world. */
export function readHostedWorld(world: WorldState, data: unknown, place: string): () => void {
  const saved = inSave.record(data, place, KEYS);
  const tick = inSave.number(saved.tick, `${place}.tick`, { min: 0, max: MAX_TICK, integer: true });
  const rawTimeScale = inSave.number(saved.timeScale, `${place}.timeScale`, TIME_SCALE_LIMITS);
  const randomState = inSave.number(saved.random, `${place}.random`, RANDOM_STATE_LIMITS);
  const surroundings = loadFields<Fields>(FIELDS, {} as Fields, saved, place);
  const puppetKinds = new Map([[world.scene.hero.name, world.scene.hero]]);
  const puppets = inSave
    .list(saved.heroes, `${place}.heroes`, MAX_HEROES)
    .map((hero, i) => loadActor(world, hero, `${place}.heroes[${i}]`, puppetKinds));
  expectHeroCount(world, puppets.length, `${place}.heroes`);
  const fill = ({ pool }: WorldBullets): void => {
    pool.clear();
    if (saved.bullets !== undefined) loadBullets(pool, saved.bullets, `${place}.bullets`);
  };
  fill(new WorldBullets(world));

  return () => {
    Object.assign(world, { tick, rawTimeScale });
    world.random.state = randomState;
    changeSurroundings(world, surroundings);
    // A puppet's place, size and health are its game's. Its statuses, and any grab or throw, are the world's.
    for (const [i, { extras, knockbackX, staggeredFor }] of puppets.entries())
      Object.assign(world.heroes[i], { extras, knockbackX, staggeredFor });
    fill(world.bullets as WorldBullets);
  };
}

/** The foes' ids follow those of the heroes, so a save and a game must agree on how many heroes there are. */
export function expectHeroCount({ heroCount }: WorldState, saved: number, place: string): void {
  if (saved !== heroCount)
    refuse('save', place, `the number of heroes is ${saved} in the save, but ${heroCount} in this game.`);
}
