// Watches the attacks of a user's game. They cannot be staged, so the uses that were sampled from real fights are played
// again.

import { distanceBetween } from '../../body/index.js';
import { hypot } from '../../core/index.js';
import { CONTACT_ATTACK, type GameTraceEntry, type LiveGame } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { isInWall } from '../../level/internal.js';
import type { HeroAbilities } from '../abilities.js';
import { attacksOf } from '../dodge/attacks.js';
import { type AttackSample, bySoonestHit, nearestDistance, surveyOwnGame } from '../dodge/own-game/survey.js';
import { type AttackProgress, advanceAttack, OwnGameTrial } from '../dodge/own-game/trial.js';
import { groundDistance } from '../game-queries.js';
import { isLevelHit } from '../surfaces.js';
import { groupBy } from '../text.js';
import type { Budget } from './budget.js';
import { type DodgeTest, dodgeWindowIn } from './dodge-window.js';
import { findReach, type ReachTest } from './reach.js';
import {
  type AttackUse,
  type KnownAttack,
  MAX_USE_SECONDS,
  MIN_MOVE,
  type Observation,
  type Observer,
  spreadOver,
  timingOf,
  unwatched,
  variedUses,
  type WatchedAttack,
} from './timing.js';

type HitEntry = Extract<GameTraceEntry, { event: 'hit' }>;

/** The survey keeps some samples from near each of these distances, in tiles. */
const DISTANCES = [2, 4, 8, 16];
/** At most this many uses are timed for each third of the enemy's health. */
const USES_PER_PHASE = 24;
const PUNISH_USES = 3;
/** The uses are tried for the punish window in this many groups, from the nearest to the furthest. */
const PUNISH_GROUPS = 3;
/** If the hero ends his first tick this many tiles from where he was put, the game has no room for him there. */
const MAX_DRIFT = 0.05;
const NEVER_BEGAN = 'its brain declares it, but it never began in any fight, so it could not be measured.';
const NEVER_CLEAR = 'something else always hit the hero before it had ended, so it could not be measured.';

/** Plays some fights, and lists the attacks that began in them or that a brain declares. */
export async function ownGameAttacks(
  game: LiveGame,
  abilities: HeroAbilities,
  budget: Budget,
  signal: AbortSignal | undefined,
): Promise<KnownAttack[]> {
  const { samples, begun, kindInfos } = await surveyOwnGame(game, abilities, DISTANCES, signal);
  const declared = kindInfos.flatMap((info) => attacksOf(info).map(({ name }) => JSON.stringify([info.name, name])));
  return [...new Set([...begun, ...declared])].sort().map((key) => {
    const [kind, name]: string[] = JSON.parse(key);
    const own = samples.filter((sample) => sample.kind === kind && sample.progress.name === name);
    const unseen = unwatched(begun.has(key) ? NEVER_CLEAR : NEVER_BEGAN);
    return { kind, name, watch: () => (own.length > 0 ? watch(game, own, budget) : unseen) };
  });
}

function watch(game: LiveGame, samples: readonly AttackSample[], budget: Budget): WatchedAttack {
  const nearestFirst = samples.toSorted((a, b) => a.distance - b.distance);
  const timed = groupBy(nearestFirst, ({ phase }) => String(phase)).flatMap((all) => spreadOver(all, USES_PER_PHASE));
  const uses = nearestFirst
    .filter((each) => timed.includes(each))
    .map((sample) => ({ sample, ...useOf(game, sample) }));
  // A hero who has just been hurt may be invulnerable, which would widen the punish window.
  const unhurt = uses.filter(({ sample }) => sample.hitAfter !== 0);
  const clarity = Math.max(...unhurt.map(({ sample }) => sample.clarity));
  const clear = unhurt.filter(({ sample }) => sample.clarity === clarity);
  const size = Math.max(Math.ceil(clear.length / PUNISH_GROUPS), PUNISH_USES);
  const { reach, isFinished } = reachOf(game, nearestFirst, budget);
  return {
    timings: uses.map(({ timing }) => timing),
    reach,
    cutShort: isFinished ? [] : ['reach'],
    dodgeTests: dodgeTestsOf(game, nearestFirst),
    notes: [],
    useGroups: Array.from({ length: PUNISH_GROUPS }, (_, i) =>
      variedUses(clear.slice(i * size, (i + 1) * size), PUNISH_USES),
    ),
  };
}

/** Of the clearest samples that hit, it takes the one that hits soonest for each phase and distance. */
function dodgeTestsOf(game: LiveGame, samples: readonly AttackSample[]): DodgeTest[] {
  const hitting = samples.filter(({ hitAfter }) => hitAfter !== undefined);
  const clarity = Math.max(...hitting.map((sample) => sample.clarity));
  const clear = hitting.filter((sample) => sample.clarity === clarity).sort(bySoonestHit);
  const alike = groupBy(clear, ({ phase, distance }) => String([phase, nearestDistance(DISTANCES, distance)]));
  return alike.map(([{ snapshot, progress, hitAfter }]) => (settings) => {
    if (!hitAfter) return 0;
    game.rewind(snapshot);
    return dodgeWindowIn(new OwnGameTrial(game, progress, hitAfter, settings.rules), settings);
  });
}

function useOf(game: LiveGame, sample: AttackSample): AttackUse {
  const begin = (): OwnGameObserver => {
    game.rewind(sample.snapshot);
    return new OwnGameObserver(game, sample);
  };
  const observer = begin();
  const seen: Observation[] = [];
  try {
    healHero(game);
    for (;;) {
      const now = observer.observe();
      seen.push(now);
      if (now.beginsNextAttack || now.isGone || game.outcome) break;
      if (seen.length > MAX_USE_SECONDS * game.definition.ticksPerSecond) break;
      game.step();
    }
  } finally {
    observer.close();
  }
  return { enemyId: sample.progress.enemyId, begin, timing: timingOf(seen) };
}

function healHero(game: LiveGame): void {
  const { id, health, maxHealth } = game.hero;
  if (health > 0 && health < maxHealth) game.setHealth?.(id, maxHealth);
}

/** The reach is at least the distance of the furthest hit. With `place`, the hero is then put further away. */
function reachOf(game: LiveGame, nearestFirst: readonly AttackSample[], budget: Budget): ReturnType<typeof findReach> {
  const furthest = nearestFirst.findLast(({ hitAfter }) => hitAfter !== undefined);
  if (!furthest) return { reach: null, isFinished: true };
  const seen = { tiles: Math.floor(furthest.distance * 100 + MIN_MOVE) / 100, isLowerBound: true };
  const test = reachTest(game, furthest, budget);
  const canMove = game.place && furthest.distance > 0 && furthest.hitAfter !== 0;
  // An attack that took its aim before the hero was moved misses him when he is nearer too, so moving him shows nothing.
  return findReach(seen, canMove && test(furthest.distance / 2) === 'hit' ? [test] : [], budget);
}

function reachTest(game: LiveGame, sample: AttackSample, budget: Budget): ReachTest {
  const { away } = sample;
  const isSide = game.perspective === 'side';
  const length = isSide ? Math.abs(away.x) : hypot(away.x, away.y);
  return (distance) => {
    game.rewind(sample.snapshot);
    const { id, x, y, width, height } = game.hero;
    const further = distance / length - 1;
    const spot = { x: x + away.x * further, y: isSide ? y : y + away.y * further };
    const box = { x: spot.x, y: isSide ? spot.y : spot.y + height / 2, width, height };
    if (game.level && isInWall(game.level, box)) return 'no room';
    game.place?.(id, spot);
    const observer = new OwnGameObserver(game, sample);
    try {
      observer.observe();
      for (let tick = 0; tick < MAX_USE_SECONDS * game.definition.ticksPerSecond && !game.outcome; tick++) {
        budget.countTick();
        game.step();
        const now = observer.observe();
        if (observer.hasHitHero) return 'hit';
        if (tick === 0 && distanceBetween(game.hero, spot) > MAX_DRIFT) return 'no room';
        if ((now.isGone || observer.isReplaced) && !now.hasShots) break;
      }
      return 'miss';
    } finally {
      observer.close();
    }
  };
}

/** Follows one use of an attack through what the actors report. */
class OwnGameObserver implements Observer {
  readonly close: () => void;
  /** Whether this use, or one of its shots, has hit the hero since tick 0. */
  hasHitHero = false;
  private progress: AttackProgress;
  private position: Point | undefined;
  private readonly hits: HitEntry[] = [];

  constructor(
    private readonly game: LiveGame,
    private readonly sample: AttackSample,
  ) {
    this.progress = sample.progress;
    this.close = game.trace((entry) => {
      if (entry.event === 'hit' && entry.actor === game.hero.id && !isLevelHit(game, entry)) this.hits.push(entry);
    });
  }

  /** Whether the enemy has begun another attack. */
  get isReplaced(): boolean {
    return this.progress.stage === 'replaced';
  }

  observe(): Observation {
    const { game, position, progress: before } = this;
    if (position) this.progress = advanceAttack(before, game);
    const { stage, shots, enemyId } = this.progress;
    const enemy = game.actor(enemyId);
    const { x, y } = enemy ?? position ?? game.hero;
    const isUnderWay = stage === 'windUp' || stage === 'attack';
    const hits = this.hits.splice(0);
    const direct = this.isReplaced ? [] : hits.filter(({ attacker }) => attacker === enemyId || attacker === 0);
    const isStruck = direct.some(({ name }) => name !== CONTACT_ATTACK) || (!position && this.sample.hitAfter === 0);
    this.hasHitHero ||=
      (position !== undefined && isStruck) ||
      (stage === 'attack' && direct.length > 0) ||
      hits.some(({ attacker }) => before.shots.includes(attacker) || shots.includes(attacker));
    // A shot that appears as another vanishes is a fragment, and was not fired by the enemy.
    const isNew = (id: number): boolean => !before.shots.includes(id);
    const hasFired = position ? shots.some(isNew) && before.shots.every((id) => shots.includes(id)) : shots.length > 0;
    this.position = { x, y };
    return {
      isGone: !enemy || enemy.health === 0,
      isUnderWay: isUnderWay || hasFired,
      beginsNextAttack: this.isReplaced && before.stage !== 'replaced',
      harm: hasFired ? 'shot' : isStruck ? 'hit' : undefined,
      isWindingUp: stage === 'windUp' && enemy?.attack === undefined,
      isAttacking: stage === 'attack',
      hasHarmfulBody: undefined,
      hasShots: shots.length > 0,
      states: String(enemy?.states),
      moved: groundDistance(game, position ?? this.position, this.position),
      hasMoved: distanceBetween(position ?? this.position, this.position) > MIN_MOVE,
    };
  }
}
