import { RandomStream, streamFor } from '../../core/index.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import type { LiveActor, Simulation } from '../../world/internal.js';
import { reseed } from '../reseed.js';
import { findPositions } from './arena.js';
import { type Attack, isIn, type Opening } from './attacks.js';
import { type Cue, isolate, position } from './stage.js';

/** What an enemy was seen to do to a hero who stood still. */
export interface Observation {
  /** For each opening: one on the floor and one in the air, where it is entered in both. */
  readonly cues: readonly Cue[];
  /** Declared openings that it never went into, and so has to be sent into from a standing start. */
  readonly unseen: readonly Opening[];
  /** The names of all the hits that the hero took. */
  readonly hits: ReadonlySet<string>;
}

const ROUND_TICKS = 15 * TICKS_PER_SECOND;
const DISTANCES = [2, 6, 12];
/** Later phases have attacks of their own. */
const HEALTH_SHARES = [1, 0.45, 0.15];
const ROUNDS = 2 * DISTANCES.length * HEALTH_SHARES.length;
const UNKILLABLE = 1e15;

/** Watches one enemy, alone with the hero, to find the moments at which it really begins its attacks. */
export function observe(world: Simulation, found: LiveActor, attacks: readonly Attack[]): Observation {
  const enemyId = found.id;
  isolate(world, found);
  const start = world.snapshot();
  const random = new RandomStream(streamFor(world.seed, 'dodge'));
  const openings = attacks.flatMap((attack) => attack.openings);
  const cues = new Map<string, Cue>();
  const hits = new Set<string>();
  let entered: string[] = [];
  const stopListening = world.trace(({ actor, event, name }) => {
    if (actor === enemyId && (event === 'enter' || event === 'start')) entered.push(name);
    else if (actor === world.hero.id && event === 'hit') hits.add(name);
  });

  const watch = (enemy: LiveActor): void => {
    const underWay = new Set<Attack>();
    for (
      let tick = 0;
      tick < ROUND_TICKS && world.actor(enemyId) === enemy && enemy.isAlive() && !world.outcome;
      tick++
    ) {
      world.hero.life = UNKILLABLE;
      const [before, { onFloor }, earlier] = [world.snapshot(), enemy, enemy.brain?.states ?? []];
      entered = [];
      world.step();
      const states = enemy.brain?.states ?? [];
      for (const [i, opening] of openings.entries()) {
        const { attack, path, isDeclared } = opening;
        if (!entered.includes(path[path.length - 1]) || !isIn(states, path.slice(0, -1))) continue;
        const key = `${i} ${onFloor}`;
        if ((isDeclared || !underWay.has(attack)) && !cues.has(key)) cues.set(key, { opening, before, enemyId });
        underWay.add(attack);
      }
      for (const attack of underWay) {
        const isInLast = (names: readonly string[]): boolean => attack.lastStates.some((path) => isIn(names, path));
        if (isInLast(earlier) && !attack.states.some((path) => isIn(states, path))) underWay.delete(attack);
      }
    }
  };

  const places = DISTANCES.map((distance) => findPositions(world.actor(enemyId) as LiveActor, distance, false));
  for (let round = 0; round < ROUNDS; round++) {
    world.rewind(start);
    reseed(world, random);
    const enemy = world.actor(enemyId) as LiveActor;
    const positions = places[round % places.length];
    if (positions) position(enemy, positions);
    enemy.health = enemy.maxHealth * HEALTH_SHARES[Math.floor(round / places.length) % HEALTH_SHARES.length];
    // Some attack only when they are provoked.
    if (round >= ROUNDS / 2) enemy.hurt({ attack: 'provocation', damage: 0, force: 0, by: world.hero });
    watch(enemy);
  }
  stopListening();

  const seen = [...cues.values()];
  const unseen = openings.filter((opening) => opening.isDeclared && !seen.some((cue) => cue.opening === opening));
  return { cues: [...seen, ...unseen.map((opening) => ({ opening, before: start, enemyId }))], unseen, hits };
}
