// Judges a scene's attacks. Each attack is staged by itself: with one enemy, at each distance, in the open and
// cornered.
import { RandomStream, streamFor } from '../../../core/index.js';
import type { StagedGame, StagedPositions } from '../../../game/internal.js';
import type { Replay } from '../../../world/index.js';
import { declaredKinds } from '../../parts.js';
import { yieldAndCheckAbort } from '../../task.js';
import { PATH_SEPARATOR } from '../../text.js';
import { attacksOf } from '../attacks.js';
import { unlessStopped } from '../effort.js';
import { bareJudgement, type Judgement, TrialJudge } from '../judge.js';
import { type CheckedDodgeOptions, type JobHooks, MIN_DISTANCE } from '../options.js';
import { type DodgeCase, type DodgeResult, isFair, isSafe, worstOf } from '../result.js';
import type { SearchSettings } from '../settings.js';
import { MAX_TRIAL_SECONDS } from '../trial.js';
import { attackersAmong, declaredEnemies, type EnemyInfo } from './enemies.js';
import { surveyEnemy } from './survey.js';
import { type AttackStart, SceneTrial, stageAttack, takePositions } from './trial.js';

interface SceneSettings extends SearchSettings {
  /** The names of all the scene's attacks. */
  readonly attacks: ReadonlySet<string>;
  /** The kinds of creature that have any attack. */
  readonly attackers: ReadonlySet<string>;
  /** Collects warnings about the trials of the attack that is being judged. */
  readonly warnings: Set<string>;
}

/** An attack is safe only if it misses with this many different random streams. */
const SAFE_DRAWS = 16;
/** Once the default budget has run out on one case, the attack has failed, and its other cases get this share. */
const BUDGET_AFTER_UNKNOWN = 1 / 10;
const TOO_LONG = `its bullets go on for more than ${MAX_TRIAL_SECONDS} s, and its verdicts cover only that time.`;
const NO_ROOM = 'none is in the level, and there is no room for one, so it was left out.';

/** Judges one attack of one kind. Without an `attack`, it only watches the kind, for harm that belongs to no attack. */
export async function judgeSceneAttacks(
  world: StagedGame,
  common: SearchSettings,
  { kind, attack: name }: { readonly kind?: string; readonly attack?: string },
  { start, distances, areDistancesGiven, budget }: CheckedDodgeOptions,
  { signal, onCase }: JobHooks,
): Promise<Pick<DodgeResult, 'attacks' | 'notes' | 'complete'>> {
  const kindInfos = declaredKinds(world.definition, start.set).filter(({ isOnHerosSide }) => !isOnHerosSide);
  const enemies = declaredEnemies(world.definition, start.set);
  const settings: SceneSettings = {
    ...common,
    warnings: new Set(),
    // Only creatures' attacks are listed. A shot belongs to its shooter's attack, even if its own brain gives it
    // another name.
    attacks: new Set(enemies.flatMap((enemy) => enemy.attacks).map((each) => each.name)),
    attackers: attackersAmong(enemies),
  };
  const { name: where, attacks } = enemies.find((each) => each.name === kind) as EnemyInfo;
  const attack = attacks.find((each) => each.name === name);
  const enemyId = world.staging.findOrSpawn(where);
  if (enemyId === undefined) return { attacks: [], notes: attack ? [{ where, message: NO_ROOM }] : [], complete: true };

  const { starts: allStarts, unseen, hits } = surveyEnemy(world, enemyId, attacks);
  const declared = new Set(['contact', ...kindInfos.flatMap(attacksOf).map((each) => each.name)]);
  const notes = [...hits.keys()]
    .filter((hit) => !declared.has(hit))
    .map((hit) => ({
      where,
      message: `the hero was hit by "${hit}", which is neither a declared attack nor contact. If it is an attack, give its state or node an "attack".`,
    }));
  if (!attack) return { attacks: [], notes, complete: true };

  const starts = allStarts.filter(({ attackEntry }) => attackEntry.attack === attack);
  const cases: DodgeCase[] = [];
  let complete = true;
  const tryAt = async (distance: number): Promise<void> => {
    complete &&= !(await yieldAndCheckAbort(signal));
    if (!complete) return;
    onCase?.({ kind: where, attack: attack.name, distance });
    for (const cornered of [false, true]) {
      const hasRunOut = budget === undefined && cases.some(({ verdict }) => verdict === 'unknown');
      const allowed = hasRunOut ? { ...settings, budget: settings.budget * BUDGET_AFTER_UNKNOWN } : settings;
      const judgements = unlessStopped(() => judgeStarts(world, starts, { distance, cornered }, allowed));
      const worst = worstOf(judgements ?? []);
      if (worst) cases.push({ distance, cornered, ...worst });
      complete &&= judgements !== undefined;
    }
  };
  for (const distance of distances) await tryAt(distance);
  // A dive from overhead, or an attack with a short reach, misses at all the usual distances. It is also tried from
  // where it was seen to hit.
  const seenAt = hits.get(attack.name);
  const from = seenAt === undefined ? undefined : Math.max(Math.floor(seenAt * 10) / 10, MIN_DISTANCE);
  if (from && !areDistancesGiven && cases.every(isSafe) && !distances.includes(from)) await tryAt(from);
  if (!complete) return { attacks: [], notes, complete };

  const isUnseen = starts.every(({ attackEntry }) => unseen.includes(attackEntry));
  const message = caveatFor(cases, isUnseen, hits.has(attack.name) ? { from } : undefined);
  for (const each of [message, ...settings.warnings])
    if (each) notes.push({ where: where + PATH_SEPARATOR + attack.name, message: each });
  cases.sort((a, b) => a.distance - b.distance);
  return { attacks: [{ name: attack.name, kind: where, cases }], notes, complete };
}

/** Judges each way in which an attack starts, if the level has room. It stops at the first that has no escape. */
function judgeStarts(
  world: StagedGame,
  starts: readonly AttackStart[],
  { distance, cornered }: Pick<DodgeCase, 'distance' | 'cornered'>,
  settings: SceneSettings,
): Judgement[] {
  const judgements: Judgement[] = [];
  for (const start of starts) {
    world.rewind(start.before);
    const positions = world.staging.findPositions(start.enemyId, distance, cornered);
    if (!positions) continue;
    const random = new RandomStream(streamFor(world.seed, 'dodge', 'draws'));
    let judgement = judgeStart(world, start, positions, settings);
    // An attack that is aimed at random may have missed the hero by luck, so it is tried with other random numbers.
    for (let draw = 1; draw < SAFE_DRAWS && judgement.verdict === 'safe'; draw++) {
      world.rewind(start.before);
      world.reseed(random);
      judgement = judgeStart(world, { ...start, before: world.snapshot() }, positions, settings);
    }
    judgements.push(judgement);
    if (!isFair(judgement) && !judgement.narrow) break;
  }
  return judgements;
}

/** Stages one start of an attack at given positions, and judges it. */
function judgeStart(
  world: StagedGame,
  start: AttackStart,
  positions: StagedPositions,
  settings: SceneSettings,
): Judgement {
  const others = [...settings.attacks].filter((name) => name !== start.attackEntry.attack.name);
  const { isHit, isForced } = stageAttack(world, start, positions, others);
  if (isHit)
    return { ...bareJudgement('instant', 0), failureWitness: recordInstantHit(world, start, positions, others) };
  const trial = new SceneTrial(world, start, settings.attackers, settings.rules);
  try {
    const idle = trial.playIdle();
    if (!idle) return bareJudgement('safe');
    // An attack that was forced between two ticks has had no chance to hit yet, so a hit on the first tick is instant.
    if (isForced && idle.length === 1)
      return { ...bareJudgement('instant', 0), failureWitness: trial.record(trial.start, []) as Replay };
    return new TrialJudge(trial, idle, settings).judge();
  } finally {
    trial.close();
    if (trial.hasLeftBulletsUnjudged) settings.warnings.add(TOO_LONG);
  }
}

/** A replay of an attack that hits the hero on the tick on which it begins. */
function recordInstantHit(world: StagedGame, start: AttackStart, positions: StagedPositions, muted: string[]): Replay {
  takePositions(world, start, positions, muted);
  const recorder = world.record();
  stageAttack(world, start, positions, muted, recorder);
  // A forced attack hits between two ticks, and a replay shows the result of that on the next.
  recorder.step();
  const replay = recorder.replay();
  recorder.stop?.();
  return replay as Replay;
}

/** A warning about why an attack's verdicts may mislead, if there is a reason. */
function caveatFor(cases: readonly DodgeCase[], isUnseen: boolean, seenToHit?: { from?: number }): string | undefined {
  if (cases.length === 0) return 'the level has no room for it at any of these distances.';
  const from = seenToHit?.from === undefined ? '' : `, from ${seenToHit.from} tiles`;
  const caveats = [
    cases.every(isSafe) &&
      `it misses a hero who stands still, at every distance that was tried${seenToHit ? `, though it was seen to hit in play${from}` : ''}`,
    isUnseen && 'it was never seen to begin, so it was forced from a standing start',
  ].filter(Boolean);
  return caveats.length > 0 ? `${caveats.join('; ')}.` : undefined;
}
