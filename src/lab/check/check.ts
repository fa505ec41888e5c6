import { checkOverrides, inArgument, refuse, unknownName } from '../../core/index.js';
import { type Scene, type StartOptions, TICKS_PER_SECOND } from '../../world/index.js';
import { asPlayed, type SceneSpec } from '../../world/internal.js';
import type { BotName } from '../bots/index.js';
import { checkTask, isStopped, TASK_OPTIONS, type TaskOptions } from '../task.js';
import { type CheckRule, type Finding, merged, type Remark, RULES } from './finding.js';
import { read } from './read/read.js';
import { Sightings } from './run/coverage.js';
import { STAGINGS, sturdyHero } from './run/staging.js';
import { type Plan, Trial } from './run/trial.js';
import { unused } from './run/unused.js';
import { isScene, type Subject, subjectsOf } from './subject.js';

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
  /** The scene's name. */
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

/** Finds faults in a scene's brains, by reading their descriptions and by playing some short fights. */
export async function check(scene: Scene, options: CheckOptions = {}): Promise<CheckResult> {
  if (!isScene(scene)) return inArgument.wrong(scene, 'check', 'a scene made by scene()');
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
  for (const plan of plansFor(scene, subjects, start, runs, seconds)) {
    if (await isStopped(signal)) break;
    const trial = new Trial(scene, plan, subjects, seen);
    for (const finding of await trial.run()) {
      const key = `${finding.rule} ${finding.where}`;
      if (!happened.has(key)) happened.set(key, finding);
    }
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
    return { findings: [...reading.findings, ...findings], notes };
  });
  const findings = [...happened.values(), ...merged(byKind.flatMap((kind) => kind.findings))]
    .filter(({ rule }) => !ignore.includes(rule))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const notes = merged(byKind.flatMap((kind) => kind.notes));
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

function isCrowded(scene: SceneSpec, start: StartOptions): boolean {
  try {
    return asPlayed(scene, start.level, start).spawns.length > CROWD;
  } catch {
    // The first run meets the same error, and reports it in its place.
    return false;
  }
}

/** Fights that are left alone come first, since `foekit run` can show again what is found in them. */
function plansFor(scene: SceneSpec, subjects: Subject[], start: StartOptions, runs: number, seconds: number): Plan[] {
  const firstSeed = inArgument.number(start.seed ?? 1, 'check › seed', { integer: true });
  const ticks = Math.round(seconds * TICKS_PER_SECOND);
  const hero = subjects.find(({ isHero }) => isHero);
  const herosAttack = hero?.parts.find(({ body }) => body.attack !== null)?.body.attack ?? 'contact';
  const sturdy = { ...checkOverrides(scene.allTunables, start.set ?? {}, scene.name), ...sturdyHero(scene) };
  const eachStaging = Math.ceil(runs / STAGINGS.length);
  return Array.from({ length: runs }, (_, i) => {
    const staging = STAGINGS[Math.floor(i / eachStaging)];
    const bot = CHECK_BOTS[i % CHECK_BOTS.length];
    const set = staging.meddle ? sturdy : start.set;
    return { start: { ...start, seed: firstSeed + i, set }, bot, staging, ticks, herosAttack };
  });
}
