import { checkOverrides, inArgument, refuse, unknownName } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type LiveGame, type RunningGame } from '../../game/internal.js';
import type { StartOptions, World } from '../../world/index.js';
import type { BotName } from '../bots/index.js';
import { checkTask, isStopped, TASK_OPTIONS, type TaskOptions } from '../task.js';
import { type CheckRule, type Finding, merged, type Remark, RULES } from './finding.js';
import { read } from './read/read.js';
import { Sightings } from './run/coverage.js';
import { STAGINGS } from './run/staging.js';
import { type Plan, Trial } from './run/trial.js';
import { unused } from './run/unused.js';
import { type Subject, subjectsOf } from './subject.js';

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
const CROWD = 500;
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
  inArgument.record(options, 'check', [
    'seed',
    'set',
    'level',
    'spawn',
    'runs',
    'seconds',
    'ignore',
    'strict',
    ...TASK_OPTIONS,
  ]);
  checkTask(options, 'check');
  const { runs: wanted, seconds = 60, ignore = [], strict = false, signal, onProgress, ...start } = options;
  const runs = wanted ?? (isCrowded(scene, start) ? 3 : 12);
  inArgument.number(runs, 'check › runs', RUNS);
  inArgument.number(seconds, 'check › seconds', SECONDS);
  for (const rule of inArgument.list(ignore, 'check › ignore'))
    if (!RULES.includes(rule as CheckRule)) refuse('argument', 'check › ignore', unknownName('rule', rule, RULES));

  const subjects = subjectsOf(scene, start.set);
  const seen = new Sightings();
  const happened = new Map<string, Finding>();
  let [done, ticks] = [0, 0];
  let played: LiveGame | undefined;
  // The brains of a user's own game can be read only once it has started, so a run of no ticks takes the place of none.
  const isOnlyStarted = runs === 0 && !scene.catalog;
  for (const plan of isOnlyStarted
    ? plansFor(scene, subjects, start, 1, 0)
    : plansFor(scene, subjects, start, runs, seconds)) {
    if (await isStopped(signal)) break;
    const trial = new Trial(scene, plan, subjects, seen);
    for (const finding of await trial.run()) {
      const isOfWholeGame = finding.rule === 'outside-state' && !scene.catalog;
      const key = isOfWholeGame ? finding.rule : `${finding.rule} ${finding.where}`;
      if (!happened.has(key)) happened.set(key, finding);
    }
    played ??= trial.game;
    if (isOnlyStarted) break;
    ticks += trial.ticks;
    done++;
    onProgress?.({ done, total: runs });
  }

  // Runs that were cut short say little of what is never used.
  const complete = done === runs;
  const isCovered = runs > 0 && complete && ![...happened.values()].some(({ rule }) => rule === 'hook-threw');
  const byKind = subjects.map((subject) => {
    const reading = read(subject, subjects, seen);
    const { findings, notes } = isCovered ? unused(subject, reading, subjects, seen) : { findings: [], notes: [] };
    // Without `setHealth` the runs may never have come to a later phase, so what they missed is no sign of a fault.
    if (!played?.setHealth) return { findings: reading.findings, notes: [...findings.map(asRemark), ...notes] };
    return { findings: [...reading.findings, ...findings], notes };
  });
  const findings = [...happened.values(), ...merged(byKind.flatMap((kind) => kind.findings))]
    .filter(({ rule }) => !ignore.includes(rule))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const notes = [...merged(byKind.flatMap((kind) => kind.notes)), ...(played ? limitsOf(played, subjects) : [])];
  const ok = complete && !findings.some(({ severity }) => strict || severity === 'error');
  return {
    scene: scene.name,
    ok,
    complete,
    findings,
    notes,
    kinds: subjects.map(({ name }) => name),
    runs: done,
    ticks,
  };
}

function asRemark({ where, message }: Finding): Remark {
  return { where, message };
}

/** What could not be checked in a game of the user's own. */
function limitsOf({ definition, setHealth }: LiveGame, subjects: readonly Subject[]): Remark[] {
  if (definition.catalog) return [];
  const messages = [
    subjects.length === 0 &&
      'no actor has a foekit brain, so the runs looked only for errors, and for state that a restart or a rewind misses.',
    !setHealth &&
      'it has no "setHealth", so the runs came only to the phases that the simple bots reach by themselves.',
  ];
  return messages.flatMap((message) => (message ? [{ where: definition.name, message }] : []));
}

function isCrowded(scene: GameSpec, start: StartOptions): boolean {
  try {
    return (scene.catalog?.countSpawns(start) ?? 0) > CROWD;
  } catch {
    // The first run meets the same error, and reports it in its place.
    return false;
  }
}

/** Fights that are left alone come first, since `foekit run` can show again what is found in them. */
function plansFor(scene: GameSpec, subjects: Subject[], start: StartOptions, runs: number, seconds: number): Plan[] {
  const firstSeed = inArgument.number(start.seed ?? 1, 'check › seed', { integer: true });
  const ticks = Math.round(seconds * scene.ticksPerSecond);
  const hero = subjects.find(({ isHero }) => isHero);
  const herosAttack = hero?.parts.find(({ body }) => body.attack !== null)?.body.attack ?? 'contact';
  const sturdy = {
    ...checkOverrides(scene.allTunables, start.set ?? {}, scene.name),
    ...scene.catalog?.toughHeroSettings(),
  };
  const eachStaging = Math.ceil(runs / STAGINGS.length);
  return Array.from({ length: runs }, (_, i) => {
    const staging = STAGINGS[Math.floor(i / eachStaging)];
    const bot = CHECK_BOTS[i % CHECK_BOTS.length];
    const set = staging.meddle ? sturdy : start.set;
    return { start: { ...start, seed: firstSeed + i, set }, bot, staging, ticks, herosAttack };
  });
}
