// In a world, each attack is set up by itself: with one enemy, at each distance, in the open and cornered.
import { RandomStream, refuse, streamFor } from '../../core/index.js';
import type { StagedGame, StagedPositions } from '../../game/internal.js';
import { type Remark, SEPARATOR } from '../check/finding.js';
import { subjectsOf } from '../check/subject.js';
import { isStopped } from '../task.js';
import { type Attack, attacksOf } from './attacks.js';
import { isSafe, worstOf } from './cases.js';
import { type Judgement, judgeBout, NOTHING, type Terms, waitingIn } from './judge.js';
import { type Observation, observe } from './observe.js';
import { chosenFrom, type DodgeOptions, NEAREST } from './options.js';
import type { DodgeAttack, DodgeCase, DodgeResult } from './result.js';
import { begin, type Cue } from './stage.js';
import { StagedBout } from './staged-bout.js';

interface StagedTerms extends Terms {
  /** The names of all the scene's attacks, and of the kinds of creature that have any. */
  readonly attacks: ReadonlySet<string>;
  readonly attackers: ReadonlySet<string>;
}

/** How many times an attack must miss to be safe. */
const DRAWS = 16;

export async function judgeStagedAttacks(
  world: StagedGame,
  common: Terms,
  distances: readonly number[],
  options: DodgeOptions,
): Promise<Pick<DodgeResult, 'attacks' | 'notes' | 'complete'>> {
  const { definition: scene, staging } = world;
  const first = world.snapshot();
  const subjects = subjectsOf(scene, options.set).filter(({ isOnHerosSide }) => !isOnHerosSide);
  const creatures = subjects.filter(({ isProjectile }) => !isProjectile);
  const terms: StagedTerms = {
    ...common,
    // A shot's own brain may name its attack otherwise than its shooter does, and is part of that attack all the same.
    attacks: new Set(creatures.flatMap(attacksOf).map(({ name }) => name)),
    attackers: new Set(creatures.filter((each) => attacksOf(each).length > 0).map(({ name }) => name)),
  };
  const declared = new Set(['contact', ...subjects.flatMap(attacksOf).map(({ name }) => name)]);
  const chosen = chosenFrom(terms.attacks, options);
  const isChosen = ({ name }: Attack): boolean => chosen.has(name);
  const total = creatures.flatMap(attacksOf).filter(isChosen).length;
  const results: DodgeAttack[] = [];
  const notes: Remark[] = [];
  let complete = true;

  const tryAttack = async (kind: string, attack: Attack, { cues, unseen, hits }: Observation): Promise<void> => {
    const { name } = attack;
    const own = cues.filter(({ opening }) => opening.attack === attack);
    const cases: DodgeCase[] = [];
    const tryAt = async (distance: number): Promise<void> => {
      complete &&= !(await isStopped(options.signal));
      if (!complete) return;
      options.onProgress?.({ done: results.length, total, kind, attack: name, distance });
      for (const cornered of [false, true]) {
        const judgement = await judgeAll(world, own, { distance, cornered }, terms);
        if (judgement) cases.push({ distance, cornered, ...judgement });
      }
    };
    for (const distance of distances) await tryAt(distance);
    // A dive from overhead, or a short reach, misses at all the usual distances.
    const seenAt = hits.get(name);
    const from = seenAt === undefined ? undefined : Math.max(Math.floor(seenAt * 10) / 10, NEAREST);
    if (from && !options.distances && cases.every(isSafe) && !distances.includes(from)) await tryAt(from);
    if (!complete) return;

    results.push({ name, kind, cases: cases.sort((a, b) => a.distance - b.distance) });
    const isUnseen = own.every(({ opening }) => unseen.includes(opening));
    const message = doubtAbout(cases, isUnseen, hits.has(name) ? { from } : undefined);
    if (message) notes.push({ where: kind + SEPARATOR + name, message });
  };

  for (const subject of creatures) {
    const { name: kind } = subject;
    const attacks = attacksOf(subject);
    if (!complete || (options.attacks && !attacks.some(isChosen))) continue;
    world.rewind(first);
    const enemyId = staging.findOrSpawn(kind);
    if (enemyId === undefined) {
      if (attacks.length > 0)
        notes.push({ where: kind, message: 'none is in the level, and there is no room for one, so it was left out.' });
      continue;
    }
    const observation = observe(world, enemyId, attacks);
    for (const name of [...observation.hits.keys()].filter((each) => !declared.has(each)))
      notes.push({
        where: kind,
        message: `the hero was hit by "${name}", which is neither a declared attack nor contact. If it is an attack, give its state or node an "attack".`,
      });
    for (const attack of attacks.filter(isChosen)) await tryAttack(kind, attack, observation);
  }
  if (total === 0)
    notes.push({
      where: scene.name,
      message: 'no enemy declares an attack, so there was nothing to dodge. Give a state or a node an "attack".',
    });
  return { attacks: results, notes, complete };
}

/** Judges all the ways in which an attack begins, where the level has room, and returns the worst. */
async function judgeAll(
  world: StagedGame,
  cues: readonly Cue[],
  { distance, cornered }: Pick<DodgeCase, 'distance' | 'cornered'>,
  terms: StagedTerms,
): Promise<Judgement | undefined> {
  const worst = worstOf(
    cues.flatMap((cue) => {
      world.rewind(cue.before);
      const positions = world.staging.findPositions(cue.enemyId, distance, cornered);
      return positions ? [judgeDraws(world, cue, positions, terms)] : [];
    }),
  );
  if (!worst?.witness) return worst;
  const { ok, hitsTaken, divergence } = await world.definition.playReplay(JSON.parse(JSON.stringify(worst.witness)));
  if (ok && hitsTaken === 0) return worst;
  const sign = divergence?.reason ?? 'the hero is hit in it';
  return refuse(
    'hook',
    world.definition.name,
    `an escape does not replay: ${sign}. Some state is kept outside the brains, which "check" can find.`,
  );
}

function judgeDraws(world: StagedGame, cue: Cue, positions: StagedPositions, terms: StagedTerms): Judgement {
  const random = new RandomStream(streamFor(world.seed, 'dodge', 'draws'));
  let judgement = judgeDraw(world, cue, positions, terms);
  // An attack that is aimed at random may have missed him by luck.
  for (let draw = 1; draw < DRAWS && judgement.verdict === 'safe'; draw++) {
    world.rewind(cue.before);
    world.reseed(random);
    judgement = judgeDraw(world, { ...cue, before: world.snapshot() }, positions, terms);
  }
  return judgement;
}

function judgeDraw(world: StagedGame, cue: Cue, positions: StagedPositions, terms: StagedTerms): Judgement {
  const others = [...terms.attacks].filter((name) => name !== cue.opening.attack.name);
  const { isHit, isForced } = begin(world, cue, positions, others);
  if (isHit) return { ...NOTHING, verdict: 'instant', hitAt: 0 };
  const bout = new StagedBout(world, cue, terms.attackers);
  try {
    const waits = waitingIn(bout);
    if (!waits) return { ...NOTHING, verdict: 'safe' };
    // An attack that was forced between two ticks has had no hit phase yet.
    if (isForced && waits.length === 1) return { ...NOTHING, verdict: 'instant', hitAt: 0 };
    return judgeBout(bout, waits, terms);
  } finally {
    bout.close();
  }
}

/** Why an attack's cases may not tell the whole story. */
function doubtAbout(
  cases: readonly DodgeCase[],
  isUnseen: boolean,
  seenToHit: { from?: number } | undefined,
): string | undefined {
  if (cases.length === 0) return 'the level has no room for it at any of these distances.';
  const from = seenToHit?.from === undefined ? '' : `, from ${seenToHit.from} tiles`;
  const doubts = [
    cases.every(isSafe) &&
      `it misses a hero who stands still, at every distance that was tried${seenToHit ? `, though it was seen to hit in play${from}` : ''}`,
    isUnseen && 'it was never seen to begin, so it was forced from a standing start',
  ].filter(Boolean);
  return doubts.length > 0 ? `${doubts.join('; ')}.` : undefined;
}
