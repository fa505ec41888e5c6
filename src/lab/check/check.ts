// `check` plays some short runs of a game, then applies the static rules to each brain, and merges what both found.
import { checkOverrides, inArgument, refuse, unknownName } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type LiveGame, type RunningGame } from '../../game/internal.js';
import type { StartOptions, World } from '../../world/index.js';
import type { BotName } from '../bots/index.js';
import { severalHeroesOf } from '../heroes.js';
import { declaredKinds, type KindInfo } from '../parts.js';
import { checkTaskOptions, START_OPTIONS, TASK_OPTIONS, type TaskOptions, yieldAndCheckAbort } from '../task.js';
import { Coverage } from './coverage.js';
import { type CheckRule, type Finding, mergeAcrossKinds, type Remark, RULES } from './finding.js';
import { INTERVENTIONS } from './interventions.js';
import { analyseBrain } from './rules/analyse.js';
import { CheckRun, type RunConfig } from './run.js';
import { findUnused, partsEnteredInAnyVariant } from './unused.js';

/** The options of `check`. The seeds of the runs count up from `seed`. */
export interface CheckOptions extends Omit<StartOptions, 'trace'>, TaskOptions {
  /**
   * How many fights to play, up to 10,000. With 0, `check` only reads the brains. The default is 12, or 3 if the level
   * has more than 500 spawns.
   */
  readonly runs?: number;
  /** The time limit of each run, in seconds of game time, from 1 to 3,600. Default 60. */
  readonly seconds?: number;
  /** Rules whose findings are left out. */
  readonly ignore?: readonly CheckRule[];
  /** If true, a warning is enough to make `ok` false. Default false. */
  readonly strict?: boolean;
}

/** What `check` found. */
export interface CheckResult {
  /** The name of the scene or the game. */
  readonly scene: string;
  /** True if the check is complete and found no error. With `strict`, there must be no warning either. */
  readonly ok: boolean;
  /** False if the check was stopped before every run was played. */
  readonly complete: boolean;
  /** The errors, and then the warnings. */
  readonly findings: readonly Finding[];
  /** Things that the runs never reached, but that are unlikely to be faults. */
  readonly notes: readonly Remark[];
  /** The kinds whose brains were read. */
  readonly kinds: readonly string[];
  /** The kind of each hero, if the scene has several. A bot played each of them in every run. */
  readonly heroes?: readonly string[];
  /** How many runs were played. */
  readonly runs: number;
  /** How many ticks were played, in all the runs together. */
  readonly ticks: number;
}

/** The bots that take turns to play the runs. */
const CHECK_BOTS: readonly BotName[] = ['idle', 'random', 'masher'];

/** With more spawns than this, one run tries each brain many times over, so one run for each intervention is enough. */
const CROWD_SPAWNS = 500;
const RUNS = { min: 0, max: 10_000, integer: true } as const;
const SECONDS = { min: 1, max: 3600 } as const;

/**
 * Finds faults in the brains of a scene or a game, by reading their descriptions and by playing some short fights. It
 * also finds code that throws, and state that a rewind misses.
 *
 * @example
 * ```ts
 * import { check } from 'foekit/lab';
 * import { duel } from 'foekit/scenes';
 *
 * const { findings } = await check(duel, { runs: 3, seconds: 10 });
 * for (const { severity, where, message } of findings) console.log(`${severity} ${where}: ${message}`);
 * ```
 */
export async function check<Running extends RunningGame = World>(
  game: Game<Running>,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const scene = checkedGame(game, 'check');
  inArgument.record(options, 'check', [...START_OPTIONS, 'runs', 'seconds', 'ignore', 'strict', ...TASK_OPTIONS]);
  checkTaskOptions(options, 'check');
  const { runs: wanted, seconds = 60, ignore = [], strict = false, signal, onProgress, ...start } = options;
  const runs = wanted ?? (isCrowded(scene, start) ? 3 : 12);
  inArgument.number(runs, 'check › runs', RUNS);
  inArgument.number(seconds, 'check › seconds', SECONDS);
  for (const rule of inArgument.list(ignore, 'check › ignore'))
    if (!RULES.includes(rule as CheckRule)) refuse('argument', 'check › ignore', unknownName('rule', rule, RULES));

  const kindInfos = declaredKinds(scene, start.set);
  const coverage = new Coverage();
  const runFindings = new Map<string, Finding>();
  let [done, ticks] = [0, 0];
  let played: LiveGame | undefined;
  // The brains of a user's game can be read only after it has started, so `runs: 0` still makes one run of no ticks.
  const isOnlyStarted = runs === 0 && !scene.catalog;
  for (const config of planRuns(scene, kindInfos, start, isOnlyStarted ? 1 : runs, isOnlyStarted ? 0 : seconds)) {
    if (await yieldAndCheckAbort(signal)) break;
    const run = new CheckRun(scene, config, kindInfos, coverage);
    for (const finding of await run.play()) {
      const isOfWholeGame = finding.rule === 'outside-state' && !scene.catalog;
      const key = isOfWholeGame ? finding.rule : `${finding.rule} ${finding.where}`;
      if (!runFindings.has(key)) runFindings.set(key, finding);
    }
    played ??= run.game;
    if (isOnlyStarted) break;
    ticks += run.ticks;
    done++;
    onProgress?.({ done, total: runs });
  }

  // Runs that were cut short say little about what is never used.
  const complete = done === runs;
  const isCovered = runs > 0 && complete && ![...runFindings.values()].some(({ rule }) => rule === 'hook-threw');
  const entered = partsEnteredInAnyVariant(isCovered ? kindInfos : [], coverage);
  const byKind = kindInfos.map((kindInfo) => {
    const analysis = analyseBrain(kindInfo, kindInfos, coverage);
    const { findings, notes } = isCovered
      ? findUnused(kindInfo, analysis, entered, coverage)
      : { findings: [], notes: [] };
    // Without `setHealth` the runs may never have come to a later phase, so what they missed is no sign of a fault.
    if (!played?.setHealth) return { findings: analysis.findings, notes: [...findings.map(asRemark), ...notes] };
    return { findings: [...analysis.findings, ...findings], notes };
  });
  const findings = [...runFindings.values(), ...mergeAcrossKinds(byKind.flatMap((kind) => kind.findings))]
    .filter(({ rule }) => !ignore.includes(rule))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const notes = mergeAcrossKinds(byKind.flatMap((kind) => kind.notes));
  if (played) notes.push(...limitationNotes(played, kindInfos));
  const ok = complete && !findings.some(({ severity }) => strict || severity === 'error');
  const kinds = kindInfos.map(({ name }) => name);
  const heroes = severalHeroesOf(scene);
  return { scene: scene.name, ok, complete, findings, notes, kinds, ...(heroes && { heroes }), runs: done, ticks };
}

function asRemark({ where, message }: Finding): Remark {
  return { where, message };
}

/** What could not be checked in a game of the user's own. */
function limitationNotes({ definition, setHealth }: LiveGame, kindInfos: readonly KindInfo[]): Remark[] {
  if (definition.catalog) return [];
  const messages = [
    kindInfos.length === 0 &&
      'no actor has a foekit brain, so the runs looked only for errors, and for state that a restart or a rewind misses.',
    !setHealth &&
      'it has no "setHealth", so the runs came only to the phases that the simple bots reach by themselves.',
  ];
  return messages.flatMap((message) => (message ? [{ where: definition.name, message }] : []));
}

function isCrowded(scene: GameSpec, start: StartOptions): boolean {
  try {
    return (scene.catalog?.countSpawns(start) ?? 0) > CROWD_SPAWNS;
  } catch {
    // The first run will meet the same error, and will report it.
    return false;
  }
}

/** Runs with no intervention come first, because `foekit run` can reproduce what is found in those. */
function planRuns(
  scene: GameSpec,
  kindInfos: KindInfo[],
  start: StartOptions,
  runs: number,
  seconds: number,
): RunConfig[] {
  const firstSeed = inArgument.number(start.seed ?? 1, 'check › seed', { integer: true });
  const ticks = Math.round(seconds * scene.ticksPerSecond);
  const hero = kindInfos.find(({ isHero }) => isHero);
  const heroAttack = hero?.parts.find(({ body }) => body.attack !== null)?.body.attack ?? 'contact';
  const toughHero = {
    ...checkOverrides(scene.allTunables, start.set ?? {}, scene.name),
    ...scene.catalog?.toughHeroSettings(),
  };
  const runsPerIntervention = Math.ceil(runs / INTERVENTIONS.length);
  return Array.from({ length: runs }, (_, i) => {
    const intervention = INTERVENTIONS[Math.floor(i / runsPerIntervention)];
    const bot = CHECK_BOTS[i % CHECK_BOTS.length];
    const set = intervention.beforeTick ? toughHero : start.set;
    return { start: { ...start, seed: firstSeed + i, set }, bot, intervention, ticks, heroAttack };
  });
}
