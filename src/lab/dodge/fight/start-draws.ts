// Some draws are made as a fight starts, before any situation. Their outcomes are reached by starting with other seeds, and
// are told apart by what the actors then are and remember.
import type { FightSetup, GameSpec, LiveGame } from '../../../game/internal.js';

/** Starts are tried until this many actors have been spawned in all. */
const MAX_SPAWNS = 1000;
const MAX_SEEDS = 8;
/** A fact that has more values than this is taken for a range, of which only the ends matter. */
const MAX_VALUES = 12;

/** Finds seeds with which a scene starts in a way that it does with none of the seeds from 1 to `usual`. */
export async function seedsOfRareStarts(
  definition: GameSpec,
  setup: FightSetup,
  usual: number,
  signal: AbortSignal | undefined,
): Promise<number[]> {
  /** For each fact, the first seed that gives it each of its values. */
  const facts = new Map<string, Map<unknown, number>>();
  for (let [seed, spawns] = [1, 0]; spawns < MAX_SPAWNS && !signal?.aborted; seed++) {
    const game = await definition.start({ ...setup, seed });
    spawns += game.actors.length;
    for (const [name, value] of factsOf(game)) {
      const seeds = facts.get(name) ?? new Map<unknown, number>();
      if (!seeds.has(value)) facts.set(name, seeds.set(value, seed));
    }
    game.close?.();
  }
  const fewestValuesFirst = [...facts.values()].sort((a, b) => a.size - b.size);
  return [...new Set(fewestValuesFirst.flatMap(tellingSeeds))].filter((seed) => seed > usual).slice(0, MAX_SEEDS);
}

/** The states of each actor, and each entry in its memory and in the scene's. */
function factsOf(game: LiveGame): [name: string, value: unknown][] {
  const memoryOf = (name: string, owner: object | undefined): [string, unknown][] =>
    Object.entries((owner && 'memory' in owner && owner.memory) || {}).map(([key, value]) => [
      `${name} memory ${key}`,
      typeof value === 'object' ? JSON.stringify(value) : value,
    ]);
  return [
    ...memoryOf('scene', game),
    ...game.actors.flatMap(({ id, states, brain }): [string, unknown][] => [
      [`${id} states`, states.join()],
      ...memoryOf(`${id}`, brain),
    ]),
  ];
}

function tellingSeeds(seeds: ReadonlyMap<unknown, number>): number[] {
  if (seeds.size <= MAX_VALUES) return [...seeds.values()];
  const numbers = [...seeds.keys()].filter((value) => typeof value === 'number');
  return [Math.min(...numbers), Math.max(...numbers)].flatMap((end) => seeds.get(end) ?? []);
}
