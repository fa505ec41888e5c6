// Judges a scene's attacks. Each attack is staged by itself: with one enemy, at each distance, in the open and
// cornered.
import { RandomStream, refuse, streamFor } from '../../../core/index.js';
import type { StagedGame, StagedPositions } from '../../../game/internal.js';
import type { Remark } from '../../check/finding.js';
import { declaredKinds } from '../../parts.js';
import { yieldAndCheckAbort } from '../../task.js';
import { PATH_SEPARATOR } from '../../text.js';
import { type AttackInfo, attacksOf } from '../attacks.js';
import { bareJudgement, type Judgement, TrialJudge } from '../judge.js';
import { type DodgeOptions, MIN_DISTANCE, selectAttacks } from '../options.js';
import { type DodgeAttack, type DodgeCase, type DodgeResult, isSafe, worstOf } from '../result.js';
import type { SearchSettings } from '../search.js';
import { type SceneSurvey, surveyEnemy } from './survey.js';
import { type AttackStart, SceneTrial, stageAttack } from './trial.js';

interface SceneSettings extends SearchSettings {
  /** The names of all the scene's attacks. */
  readonly attacks: ReadonlySet<string>;
  /** The kinds of creature that have any attack. */
  readonly attackers: ReadonlySet<string>;
}

/** An attack is safe only if it misses with this many different random streams. */
const SAFE_DRAWS = 16;
const NO_ATTACKS = 'no enemy declares an attack, so there was nothing to dodge. Give a state or a node an "attack".';

export async function judgeSceneAttacks(
  world: StagedGame,
  common: SearchSettings,
  distances: readonly number[],
  options: DodgeOptions,
): Promise<Pick<DodgeResult, 'attacks' | 'notes' | 'complete'>> {
  const { definition: scene, staging } = world;
  const first = world.snapshot();
  const kindInfos = declaredKinds(scene, options.set).filter(({ isOnHerosSide }) => !isOnHerosSide);
  const creatures = kindInfos.filter(({ isProjectile }) => !isProjectile);
  const settings: SceneSettings = {
    ...common,
    // Only creatures' attacks are listed. A shot belongs to its shooter's attack, even if its own brain gives it
    // another name.
    attacks: new Set(creatures.flatMap(attacksOf).map(({ name }) => name)),
    attackers: new Set(creatures.filter((each) => attacksOf(each).length > 0).map(({ name }) => name)),
  };
  const declared = new Set(['contact', ...kindInfos.flatMap(attacksOf).map(({ name }) => name)]);
  const chosen = selectAttacks(settings.attacks, options);
  const isChosen = ({ name }: AttackInfo): boolean => chosen.has(name);
  const total = creatures.flatMap(attacksOf).filter(isChosen).length;
  const results: DodgeAttack[] = [];
  const notes: Remark[] = [];
  let complete = true;

  const tryAttack = async (kind: string, attack: AttackInfo, survey: SceneSurvey): Promise<void> => {
    const { unseen, hits } = survey;
    const { name } = attack;
    const starts = survey.starts.filter(({ attackEntry }) => attackEntry.attack === attack);
    const cases: DodgeCase[] = [];
    const tryAt = async (distance: number): Promise<void> => {
      complete &&= !(await yieldAndCheckAbort(options.signal));
      if (!complete) return;
      options.onProgress?.({ done: results.length, total, kind, attack: name, distance });
      for (const cornered of [false, true]) {
        const judgement = await judgeCase(world, starts, { distance, cornered }, settings);
        if (judgement) cases.push({ distance, cornered, ...judgement });
      }
    };
    for (const distance of distances) await tryAt(distance);
    // A dive from overhead, or an attack with a short reach, misses at all the usual distances. It is also tried from
    // where it was seen to hit.
    const seenAt = hits.get(name);
    const from = seenAt === undefined ? undefined : Math.max(Math.floor(seenAt * 10) / 10, MIN_DISTANCE);
    if (from && !options.distances && cases.every(isSafe) && !distances.includes(from)) await tryAt(from);
    if (!complete) return;

    results.push({ name, kind, cases: cases.sort((a, b) => a.distance - b.distance) });
    const isUnseen = starts.every(({ attackEntry }) => unseen.includes(attackEntry));
    const message = caveatFor(cases, isUnseen, hits.has(name) ? { from } : undefined);
    if (message) notes.push({ where: kind + PATH_SEPARATOR + name, message });
  };

  for (const kindInfo of creatures) {
    const { name: kind } = kindInfo;
    const attacks = attacksOf(kindInfo);
    if (!complete || (options.attacks && !attacks.some(isChosen))) continue;
    world.rewind(first);
    const enemyId = staging.findOrSpawn(kind);
    if (enemyId === undefined) {
      if (attacks.length > 0)
        notes.push({ where: kind, message: 'none is in the level, and there is no room for one, so it was left out.' });
      continue;
    }
    const survey = surveyEnemy(world, enemyId, attacks);
    for (const name of [...survey.hits.keys()].filter((each) => !declared.has(each)))
      notes.push({
        where: kind,
        message: `the hero was hit by "${name}", which is neither a declared attack nor contact. If it is an attack, give its state or node an "attack".`,
      });
    for (const attack of attacks.filter(isChosen)) await tryAttack(kind, attack, survey);
  }
  if (total === 0) notes.push({ where: scene.name, message: NO_ATTACKS });
  return { attacks: results, notes, complete };
}

/**
 * Judges each way in which an attack starts, if the level has room, and returns the worst. An escape is checked by
 * playing its replay.
 */
async function judgeCase(
  world: StagedGame,
  starts: readonly AttackStart[],
  { distance, cornered }: Pick<DodgeCase, 'distance' | 'cornered'>,
  settings: SceneSettings,
): Promise<Judgement | undefined> {
  const worst = worstOf(
    starts.flatMap((start) => {
      world.rewind(start.before);
      const positions = world.staging.findPositions(start.enemyId, distance, cornered);
      if (!positions) return [];
      const random = new RandomStream(streamFor(world.seed, 'dodge', 'draws'));
      let judgement = judgeStart(world, start, positions, settings);
      // An attack that is aimed at random may have missed the hero by luck, so it is tried with other random numbers.
      for (let draw = 1; draw < SAFE_DRAWS && judgement.verdict === 'safe'; draw++) {
        world.rewind(start.before);
        world.reseed(random);
        judgement = judgeStart(world, { ...start, before: world.snapshot() }, positions, settings);
      }
      return [judgement];
    }),
  );
  if (!worst?.witness) return worst;
  const { ok, hitsTaken, divergence } = await world.definition.playReplay(JSON.parse(JSON.stringify(worst.witness)));
  if (ok && hitsTaken === 0) return worst;
  const sign = divergence?.reason ?? 'the hero is hit in it';
  const problem = `an escape does not replay: ${sign}. Some state is kept outside the brains, which "check" can find.`;
  return refuse('hook', world.definition.name, problem);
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
  if (isHit) return bareJudgement('instant', 0);
  const trial = new SceneTrial(world, start, settings.attackers);
  try {
    const idle = trial.playIdle();
    if (!idle) return bareJudgement('safe');
    // An attack that was forced between two ticks has had no chance to hit yet, so a hit on the first tick is instant.
    if (isForced && idle.length === 1) return bareJudgement('instant', 0);
    return new TrialJudge(trial, idle, settings).judge();
  } finally {
    trial.close();
  }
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
