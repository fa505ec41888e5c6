// `dodge` finds out whether the hero can stay unhurt, in two passes. The first fills a table of single attacks: `scene/`
// stages a scene's attacks one at a time, and `own-game/` samples those of a user's game. The second, in `fight/`, judges
// the real fight.
import { hashOf } from '../../core/index.js';
import { checkedGame, type GameReplay, type GameSpec, type OwnGame } from '../../game/internal.js';
import type { Replay, Scene } from '../../world/index.js';
import type { Remark } from '../check/finding.js';
import { controlsOfAnyHero, forHeroAlone, heroField, mergeHeroNotes, severalHeroesOf } from '../heroes.js';
import { type Progress, yieldAndCheckAbort } from '../task.js';
import { groupBy, seconds } from '../text.js';
import { PLAYTHROUGHS, type PlaythroughResult } from './fight/playthrough.js';
import { seedsOfRareStarts } from './fight/start-draws.js';
import {
  type DodgeJob,
  type DodgeJobResult,
  playthroughJobs,
  runDodgeJob,
  type TableResult,
  tableJobs,
} from './jobs.js';
import { type CheckedDodgeOptions, checkDodgeOptions, type DodgeOptions, type JobHooks } from './options.js';
import { type DodgeResult, isFair, type RealFight } from './result.js';

const NO_ATTACKS = 'no enemy declares an attack, so there was nothing to dodge. Give a state or a node an "attack".';
/** This many seeds are compared, to see whether the seed decides the level or where the actors begin. */
const LAYOUT_SEEDS = 3;

/** Finds out whether the attacks that are seen in real fights of your own game can be escaped, and how late. */
export function dodge(game: OwnGame, options?: DodgeOptions): Promise<DodgeResult<GameReplay>>;
/**
 * Finds out whether the hero of a scene can escape each attack alone, and how late he can react. It then finds out whether
 * he can stay unhurt in the real fight, where attacks follow one another, overlap, and are drawn at random.
 *
 * @example
 * ```ts
 * import { dodge } from 'foekit/lab';
 * import { patrol } from 'foekit/scenes';
 *
 * const { attacks, realFight } = await dodge(patrol, { reaction: 0.3, distances: [2] });
 * for (const { name, cases } of attacks) console.log(name, cases.map(({ verdict }) => verdict));
 * for (const { message } of realFight?.failures ?? []) console.log(message);
 * ```
 */
export function dodge(scene: Scene, options?: DodgeOptions): Promise<DodgeResult>;
export async function dodge(given: unknown, options: DodgeOptions = {}): Promise<DodgeResult<Replay | GameReplay>> {
  const definition = checkedGame(given, 'dodge');
  return dodgeOn(definition, options, { capacity: 1, run: (job, hooks) => runDodgeJob(definition, job, hooks) });
}

/** Runs the jobs of `dodge`, up to `capacity` of them at once. */
export interface DodgeRunner {
  readonly capacity: number;
  run(job: DodgeJob, hooks: JobHooks): Promise<DodgeJobResult>;
}

/** `dodge`, with its jobs given to a runner. */
export async function dodgeOn(definition: GameSpec, given: DodgeOptions, runner: DodgeRunner): Promise<DodgeResult> {
  const options = checkDodgeOptions(definition, given);
  const { name, catalog, ticksPerSecond } = definition;
  const { seed, overrides, isLayoutSeeded } = await inspectStart(definition, options);
  // The verdict must not depend on the seed, so the fights have seeds of their own unless the seed makes the level.
  const seedOf = (index: number): number => (isLayoutSeeded ? seed : index + 1);
  const heroes = severalHeroesOf(definition);
  const forEachHero = (job: DodgeJob): DodgeJob[] => heroes?.map((_, heroIndex) => ({ ...job, heroIndex })) ?? [job];
  const table = tableJobs(definition, options, seedOf(0)).flatMap(forEachHero);
  const mayVaryStart = catalog && !isLayoutSeeded && !options.isolated;
  const rareSeeds = mayVaryStart
    ? await seedsOfRareStarts(definition, options.start, PLAYTHROUGHS.length, given.signal)
    : [];
  const fights = options.isolated ? [] : playthroughJobs(options, seedOf, rareSeeds).flatMap(forEachHero);
  const jobs = [...table, ...fights];
  const results = (await runAll(jobs, runner, given)).map(
    (result, i) => result && withHero(result, heroField(definition, jobs[i].heroIndex ?? 0)),
  );
  const complete = results.every((result) => result?.complete);
  const parts = results.slice(0, table.length).filter((part) => part !== undefined) as TableResult[];
  const playthroughs = results.slice(table.length).filter((part) => part !== undefined) as PlaythroughResult[];

  const attacks = parts.flatMap((part) => part.attacks);
  const realFight = options.isolated ? null : summarise(playthroughs, isLayoutSeeded);
  const notesOfTable = (hero: number): Remark[] =>
    table.flatMap(
      ({ heroIndex = 0 }, i) => (heroIndex === hero && (results[i] as TableResult | undefined)?.notes) || [],
    );
  const notes = [
    ...mergeHeroNotes((heroes ?? [name]).map((_, hero) => notesOfTable(hero))),
    ...(catalog && !table.some((job) => 'attack' in job) ? [{ where: name, message: NO_ATTACKS }] : []),
    ...notesOn(playthroughs, name),
  ];
  const tried = attacks.flatMap(({ cases }) => cases.map(({ distance }) => distance));
  // A scene can prove that it has no attacks. In a user's game, seeing no attack proves nothing.
  const hasEvidence = catalog !== undefined || attacks.length > 0;
  const isTableFair = attacks.every(({ cases }) => cases.length > 0 && cases.every(isFair));
  return {
    scene: name,
    ok: complete && hasEvidence && isTableFair && !realFight?.failures.length,
    complete,
    settings: {
      seed,
      set: overrides,
      spawn: { ...options.start.spawn },
      level: options.start.level?.name ?? null,
      reaction: options.reaction,
      minWindow: options.minWindow,
      distances: [...new Set([...options.distances, ...tried])].sort((a, b) => a - b),
      controls: controlsOfAnyHero(definition).filter((control) => !options.without.includes(control)),
      ...(heroes && { heroes }),
      holds: parts[0]?.holds ?? [],
      ...(!catalog && { ticksPerSecond }),
    },
    attacks,
    realFight,
    notes: groupBy(notes, (note) => JSON.stringify(note)).map(([note]) => note),
  };
}

/** Marks each attack and each failure of a result with the hero who was judged, if there are several. */
function withHero(result: DodgeJobResult, { hero }: { readonly hero?: number }): DodgeJobResult {
  if (hero === undefined) return result;
  if ('notes' in result) return { ...result, attacks: result.attacks.map((attack) => ({ ...attack, hero })) };
  const { failure } = result;
  return { ...result, failure: failure && { ...failure, hero, message: forHeroAlone(hero, failure.message) } };
}

/** Starts the fight with the user's seed, which checks the options, and with a few others for comparison. */
async function inspectStart(definition: GameSpec, { start }: CheckedDodgeOptions) {
  const look = async (seed: number | undefined) => {
    const game = await definition.start({ ...start, seed });
    const layout = hashOf([Array.from(game.level?.tiles ?? []), game.actors.map(({ kind, x, y }) => [kind, x, y])]);
    game.close?.();
    return { seed: game.seed, overrides: game.overrides, layout };
  };
  const own = await look(start.seed);
  let isLayoutSeeded = false;
  for (let seed = 1; seed <= LAYOUT_SEEDS && !isLayoutSeeded; seed++)
    isLayoutSeeded = seed !== own.seed && (await look(seed)).layout !== own.layout;
  return { ...own, isLayoutSeeded };
}

/** Returns the result of each job. A job that was not begun before the signal was aborted has none. */
async function runAll(
  jobs: readonly DodgeJob[],
  runner: DodgeRunner,
  { signal, onProgress }: DodgeOptions,
): Promise<(DodgeJobResult | undefined)[]> {
  const results = Array<DodgeJobResult | undefined>(jobs.length).fill(undefined);
  const waiting = [...jobs.entries()];
  const count = (isCounted: (job: DodgeJob) => boolean): Progress => ({
    done: jobs.filter((job, i) => isCounted(job) && results[i]).length,
    total: jobs.filter(isCounted).length,
  });
  let counted: Partial<Progress> = {};
  const onCase: JobHooks['onCase'] = ({ kind, attack, distance, ...counts }) => {
    if (counts.total !== undefined) counted = { done: counts.total, total: counts.total };
    const playthroughs = count(({ type }) => type === 'playthrough');
    onProgress?.({ ...count((job) => 'attack' in job), ...counted, ...counts, playthroughs, kind, attack, distance });
  };
  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next && !(await yieldAndCheckAbort(signal)); next = waiting.shift()) {
      const [index, job] = next;
      if (job.type === 'playthrough') onCase({ kind: '', attack: '', distance: 0 });
      try {
        results[index] = await runner.run(job, { signal, onCase });
      } catch (error) {
        waiting.length = 0;
        throw error;
      }
    }
  };
  await Promise.all(Array.from({ length: runner.capacity }, work));
  return results;
}

function summarise(playthroughs: readonly PlaythroughResult[], isLayoutSeeded: boolean): RealFight {
  const all = <Item>(read: (each: PlaythroughResult) => readonly Item[]): Item[] => [
    ...new Set(playthroughs.flatMap(read)),
  ];
  const sum = (read: (each: PlaythroughResult) => number): number =>
    playthroughs.reduce((total, each) => total + read(each), 0);
  const failures = all(({ failure }) => (failure ? [failure] : []));
  const tried = new Set(all(({ outcomesTried }) => outcomesTried));
  return {
    failures: groupBy(failures, ({ type, attacks, hero }) => JSON.stringify([type, attacks, hero])).map(
      ([failure]) => failure as RealFight['failures'][number],
    ),
    situations: sum(({ situations }) => situations),
    futures: sum(({ futures }) => futures),
    seconds: Math.max(0, ...playthroughs.map((each) => each.seconds)),
    lowestHealth: Math.min(1, ...playthroughs.map(({ lowestHealth }) => lowestHealth)),
    attacks: all(({ attacks }) => attacks).sort(),
    outcomesTried: tried.size,
    outcomesLeft: all(({ outcomesSeen }) => outcomesSeen).filter((outcome) => !tried.has(outcome)).length,
    isLayoutSeeded,
  };
}

function notesOn(playthroughs: readonly PlaythroughResult[], scene: string): Remark[] {
  const lost = playthroughs.find(({ isLostByRule }) => isLostByRule);
  if (!lost) return [];
  const message = `the fight was lost after about ${seconds(lost.seconds)} with the hero unhurt, and no attack seems to have caused that. It was put down to a rule of the fight, such as a time limit, and not to an unfair attack.`;
  return [{ where: scene, message }];
}
