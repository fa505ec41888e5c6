import type { Noise } from '../body/index.js';
import { type Expect, inSave } from '../core/index.js';
import { checkedPoint } from '../game/internal.js';
import { type Level, type Point, setTile } from '../level/index.js';
import { rowsOf } from '../level/internal.js';
import { TICKS_PER_SECOND } from './rules.js';
import { loadSpotlight, type Spotlight } from './step/spotlight.js';
import { checkedItem, checkedSky, type Drop, type Sky } from './things.js';

type TileChange = readonly [column: number, row: number, tile: string];
type TimedNoise = Noise & { readonly tick: number };

export interface Token {
  readonly name: string;
  readonly holder: number;
}

/** All of a world that is not an actor. It is replaced whole, so a scene that uses none of it pays for one reference. */
export interface Surroundings {
  readonly level: Level;
  /** The level that `changeLevel` last brought, as it was then. */
  readonly entered: Level | undefined;
  /** How the level differs from that, or from the one that the world began with. */
  readonly tiles: readonly TileChange[];
  readonly sky: Sky;
  readonly drops: readonly Drop[];
  readonly noises: readonly TimedNoise[];
  readonly spotlight: Spotlight | null;
  readonly tokens: readonly Token[];
}

const MOST_DROPS = 200;
const NOISE_TICKS = TICKS_PER_SECOND / 4;

export function firstSurroundings(level: Level): Surroundings {
  return {
    level,
    entered: undefined,
    tiles: [],
    sky: Object.freeze({ hour: 0, dayLength: 0, raining: false }),
    drops: [],
    noises: [],
    spotlight: null,
    tokens: [],
  };
}

/** Spelt out, because copies made by spreading differ in hidden shape, which slows every tick that reads them. */
export function changed(before: Surroundings, changes: Partial<Surroundings>): Surroundings {
  const {
    level = before.level,
    entered = before.entered,
    tiles = before.tiles,
    sky = before.sky,
    drops = before.drops,
    noises = before.noises,
    spotlight = before.spotlight,
    tokens = before.tokens,
  } = changes;
  return { level, entered, tiles, sky, drops, noises, spotlight, tokens };
}

export function inLevel(before: Surroundings, level: Level): Surroundings {
  return changed(before, { level, entered: level, tiles: [], drops: [], noises: [] });
}

export function withTiles(before: Surroundings, changes: readonly TileChange[]): Surroundings {
  if (changes.length === 0) return before;
  // Snapshots share the old level, so the change goes into a copy.
  const level = { ...before.level, tiles: before.level.tiles.slice() };
  for (const change of changes) setTile(level, ...change);
  const latest = new Map([...before.tiles, ...changes].map((change) => [change[1] * level.width + change[0], change]));
  return changed(before, { level, tiles: [...latest.values()] });
}

export function withDrop(before: Surroundings, item: unknown, at: Point, expect: Expect, place: string): Surroundings {
  const drop = Object.freeze({ ...checkedPoint(at, expect, place), item: checkedItem(item, expect, `${place}.item`) });
  return changed(before, { drops: [...before.drops, drop].slice(-MOST_DROPS) });
}

export function withNoise(before: Surroundings, noise: TimedNoise): Surroundings {
  return changed(before, { noises: [...audibleAt(before, noise.tick), noise] });
}

export function audibleAt({ noises }: Surroundings, now: number): TimedNoise[] {
  return noises.filter(({ tick }) => now - tick < NOISE_TICKS);
}

export function withTimePassed(before: Surroundings, seconds: number): Surroundings {
  const { hour, dayLength, raining } = before.sky;
  return changed(before, {
    sky: Object.freeze({ hour: (hour + (24 * seconds) / Math.max(dayLength, 0.001)) % 24, dayLength, raining }),
  });
}

export function saveSurroundings({ entered, tiles, sky, drops, noises, spotlight, tokens }: Surroundings): object {
  return {
    level: entered ? rowsOf(entered) : null,
    tiles: tiles.map((change) => [...change]),
    sky,
    drops: [...drops],
    noises: noises.map(({ name, x, y, carries, source, tick }) => ({ name, x, y, carries, source, tick })),
    spotlight,
    tokens: tokens.map(({ name, holder }) => ({ name, holder })),
  };
}

export function loadSurroundings(
  first: Surroundings,
  state: Readonly<Record<string, unknown>>,
  place: string,
): Surroundings {
  const list = (key: string, longest?: number): readonly unknown[] =>
    inSave.list(state[key], `${place}.${key}`, longest);
  const tiles = list('tiles').map((change) => [...inSave.list(change, `${place}.tiles`)] as unknown as TileChange);
  const noises = list('noises').map((entry): TimedNoise => {
    const at = `${place}.noises`;
    const noise = inSave.record(entry, at);
    const [carries, source, tick] = ['carries', 'source', 'tick'].map((key) =>
      inSave.number(noise[key], `${at}.${key}`, { min: 0 }),
    );
    return { ...checkedPoint(noise, inSave, at), name: inSave.text(noise.name, `${at}.name`), carries, source, tick };
  });
  const tokens = list('tokens').map((entry): Token => {
    const { name, holder } = inSave.record(entry, `${place}.tokens`);
    return {
      name: inSave.text(name, `${place}.tokens.name`),
      holder: inSave.number(holder, `${place}.tokens.holder`, { min: 1, integer: true }),
    };
  });
  const loaded = {
    ...withTiles(first, tiles),
    sky: checkedSky(state.sky, inSave, `${place}.sky`),
    noises,
    tokens,
    spotlight: loadSpotlight(state.spotlight, `${place}.spotlight`),
  };
  return list('drops', MOST_DROPS)
    .map((drop) => inSave.record(drop, `${place}.drops`))
    .reduce<Surroundings>(
      (so, drop) => withDrop(so, drop.item, drop as unknown as Point, inSave, `${place}.drops`),
      loaded,
    );
}
