import { checkOverrides, inArgument, refuse, unknownName } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type LiveGame, type RunningGame } from '../../game/internal.js';
import type { StartOptions, World } from '../../world/index.js';
import type { BotName } from '../bots/index.js';
import { declaredKinds, type KindInfo } from '../parts.js';
import { checkTaskOptions, START_OPTIONS, TASK_OPTIONS, type TaskOptions, yieldAndCheckAbort } from '../task.js';
import { Coverage } from './coverage.js';
import { type CheckRule, type Finding, mergeAcrossKinds, type Remark, RULES } from './finding.js';
import { analyseBrain } from './rules/analyse.js';
import { CheckRun, INTERVENTIONS, type RunConfig } from './run.js';
import { findUnused } from './unused.js';

/** How to check a scene. The runs' seeds count up from `seed`. */
export interface CheckOptions extends Omit<StartOptions, 'trace'>, TaskOptions {
  /** How many fights to play, up to 10,000. With 0 it only reads the descriptions. Default 12, or 3 in a crowd. */
  readonly runs?: number;
  /** The most game time of each, from 1 to 3,600. Default 60. */
  readonly seconds?: number;
  /** Rules whose findings are left out. */
  readonly ignore?: readonly CheckRule[];
  /** Whether a warning is enough to keep the result from being `ok`. */
  readonly strict?: boolean;
}

/** What `check` found. */
export interface CheckResult {
  /** The name of the scene or the game. */
  readonly scene: string;
  /** Whether it is complete and found no error, and with `strict` no warning. */
  readonly ok: boolean;
  /** False if it was stopped before every run was played. */
  readonly complete: boolean;
  /** Errors come first. */
  readonly findings: readonly Finding[];
  /** What the runs did not come to, where that is unlikely to be a fault. */
  readonly notes: readonly Remark[];
  /** The kinds whose brains were read. */
  readonly kinds: readonly string[];
  /** How many were played. */
  readonly runs: number;
  /** In all the runs. */
  readonly ticks: number;
}

/** The bots that take turns to play the runs. */
const CHECK_BOTS: readonly BotName[] = ['idle', 'random', 'masher'];

/** With more spawns than this, each run tries a brain many times over, and one of each sort is enough. */
const CROWD_SPAWNS = 500;
const RUNS = { min: 0, max: 10_000, integer: true } as const;
const SECONDS = { min: 1, max: 3600 } as const;

/**
 * Finds faults in the brains of a scene or a game, by reading their descriptions and by playing some short fights. It also
 * finds code that throws, and state that a rewind misses.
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
  // The brains of a user's own game can be read only once it has started, so a run of no ticks takes the place of none.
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

  // Runs that were cut short say little of what is never used.
  const complete = done === runs;
  const isCovered = runs > 0 && complete && ![...runFindings.values()].some(({ rule }) => rule === 'hook-threw');
  const byKind = kindInfos.map((kindInfo) => {
    const analysis = analyseBrain(kindInfo, kindInfos, coverage);
    const { findings, notes } = isCovered
      ? findUnused(kindInfo, analysis, kindInfos, coverage)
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
  return { scene: scene.name, ok, complete, findings, notes, kinds, runs: done, ticks };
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
    // The first run meets the same error, and reports it in its place.
    return false;
  }
}

/** Fights that are left alone come first, since `foekit run` can show again what is found in them. */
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
    const staging = INTERVENTIONS[Math.floor(i / runsPerIntervention)];
    const bot = CHECK_BOTS[i % CHECK_BOTS.length];
    const set = staging.beforeTick ? toughHero : start.set;
    return { start: { ...start, seed: firstSeed + i, set }, bot, staging, ticks, heroAttack };
  });
}
