// `dodge` is split into jobs that share nothing, so that the command can give each to another thread. A job and its result
// are plain data, and the result does not depend on where or when the job is run.
import { refuse } from '../../core/index.js';
import { type GameSpec, isStaged, type LiveGame, playVerified } from '../../game/internal.js';
import { soloGame } from '../heroes.js';
import { holdLengths } from './exact-search.js';
import {
  PLAYTHROUGHS,
  Playthrough,
  type PlaythroughPlan,
  type PlaythroughResult,
  RARE_START,
} from './fight/playthrough.js';
import { type CheckedDodgeOptions, type JobHooks, selectAttacks } from './options.js';
import { judgeOwnGameAttacks } from './own-game/cases.js';
import type { DodgeResult } from './result.js';
import { judgeSceneAttacks } from './scene/cases.js';
import { declaredEnemies } from './scene/enemies.js';
import { searchSettingsFor } from './settings.js';
import { expectQuickRewind } from './trial.js';

export type DodgeJob = {
  readonly seed: number;
  readonly options: CheckedDodgeOptions;
  /** Which of several heroes is judged. Default 0. */
  readonly heroIndex?: number;
} & (
  | {
      /** Single attacks. In a scene, a job has one attack, or with no `attack` only watches a kind that has none. */
      readonly type: 'table';
      readonly kind?: string;
      readonly attack?: string;
    }
  | { readonly type: 'playthrough'; readonly plan: PlaythroughPlan }
);

export interface TableResult extends Pick<DodgeResult, 'attacks' | 'notes' | 'complete'> {
  readonly holds: readonly number[];
}

export type DodgeJobResult = TableResult | PlaythroughResult;

/** The jobs that fill the table of single attacks. It throws if the options name an attack that a scene does not have. */
export function tableJobs(definition: GameSpec, options: CheckedDodgeOptions, seed: number): DodgeJob[] {
  const job = { type: 'table', seed, options } as const;
  if (!definition.catalog) return [job];
  const enemies = declaredEnemies(definition, options.start.set);
  const chosen = selectAttacks(new Set(enemies.flatMap(({ attacks }) => attacks).map(({ name }) => name)), options);
  return enemies.flatMap(({ name: kind, attacks }): DodgeJob[] => {
    if (attacks.length === 0) return options.attacks ? [] : [{ ...job, kind }];
    return attacks.filter(({ name }) => chosen.has(name)).map(({ name }) => ({ ...job, kind, attack: name }));
  });
}

/** `seedOf` gives the seed of each usual playthrough. Each of `rareSeeds` gets a short playthrough of its own. */
export function playthroughJobs(
  options: CheckedDodgeOptions,
  seedOf: (index: number) => number,
  rareSeeds: readonly number[],
): DodgeJob[] {
  const jobOf = (plan: PlaythroughPlan, seed: number): DodgeJob => ({ type: 'playthrough', plan, seed, options });
  return [
    ...PLAYTHROUGHS.map((plan, i) => jobOf(plan, seedOf(i))),
    ...rareSeeds.map((seed) => jobOf(RARE_START, seed)),
  ];
}

export function runDodgeJob(definition: GameSpec, job: DodgeJob, hooks: JobHooks): Promise<DodgeJobResult> {
  const { options, heroIndex = 0 } = job;
  return playVerified(
    soloGame(definition, heroIndex),
    { ...options.start, seed: job.seed },
    async (game): Promise<DodgeJobResult> => {
      await expectQuickRewind(game);
      const settings = await searchSettingsFor(game, options, hooks.signal);
      if (job.type === 'playthrough') {
        const playthrough = new Playthrough(game, job.plan, settings, Math.min(...options.distances));
        const result = await playthrough.play(hooks.signal);
        if (result.failure && isStaged(game)) await expectToReplay(game, result.failure.witness, 'a failure');
        return result;
      }
      const judged = await (isStaged(game)
        ? judgeSceneAttacks(game, settings, job, options, hooks)
        : judgeOwnGameAttacks(game, settings, options, hooks));
      for (const { witness } of isStaged(game) ? judged.attacks.flatMap(({ cases }) => cases) : [])
        if (witness) await expectToReplay(game, witness, 'an escape');
      return { ...judged, holds: holdLengths(game) };
    },
  );
}

/** Plays a scene's witness as a user would, and throws if it goes differently. A user's game has its verifier for that. */
async function expectToReplay({ definition }: LiveGame, witness: unknown, what: 'an escape' | 'a failure') {
  const { ok, hitsTaken, divergence } = await definition.playReplay(JSON.parse(JSON.stringify(witness)));
  if (ok && (hitsTaken === 0 || what === 'a failure')) return;
  const sign = divergence?.reason ?? 'the hero is hit in it';
  const problem = `${what} does not replay: ${sign}. Some state is kept outside the brains, which "check" can find.`;
  refuse('hook', definition.name, problem);
}
