// Collects samples of the attacks in a user's game. A bot plays the real fight. Now and then the fight branches: the
// hero walks somewhere and stands still, and each attack that then begins is recorded as a sample.

import { distanceBetween } from '../../../body/index.js';
import { RandomStream, type Snapshot, streamFor } from '../../../core/index.js';
import {
  CONTACT_ATTACK,
  type GameTraceEntry,
  type Input,
  isFoe,
  type LiveGame,
  type LiveGameActor,
} from '../../../game/internal.js';
import type { Point } from '../../../level/index.js';
import { type HeroAbilities, inputOf } from '../../abilities.js';
import { type BotName, resolveBot } from '../../bots/index.js';
import { enemiesIn, groundDistance, healthAt, hostileShotsIn } from '../../game-queries.js';
import { NO_INPUT } from '../../moves.js';
import { addKindOf, type KindInfo } from '../../parts.js';
import { isLevelHit } from '../../surfaces.js';
import { yieldAndCheckAbort } from '../../task.js';
import { expectQuickRewind, MAX_TRIAL_SECONDS } from '../trial.js';
import {
  type AttackProgress,
  advanceAttack,
  COMBO_GAP_SECONDS,
  hasEnded,
  MAX_PAUSE_SECONDS,
  mayContinue,
} from './trial.js';

/** The first tick of an attack, and what it then did to a hero who stood still. */
export interface AttackSample {
  readonly kind: string;
  readonly progress: AttackProgress;
  readonly snapshot: Snapshot;
  /** In tiles. In side view it is measured along the ground. */
  readonly distance: number;
  /** The offset from the enemy to the hero. */
  readonly away: Point;
  /** Which third of its health the enemy was in. Later phases have their own timings. */
  readonly phase: number;
  /**
   * How many of these were true, from 0 to 3: the hero was at rest, he had not just been hurt, and no other attack was
   * under way.
   */
  readonly clarity: number;
  /** After how many ticks the attack hit the hero. It is undefined if the attack missed. */
  readonly hitAfter?: number;
}

type HitEntry = Extract<GameTraceEntry, { event: 'hit' }>;
type Round = (typeof ROUNDS)[number];

/** An attack that began on the latest tick. */
type NewAttack = Omit<AttackSample, 'snapshot'>;

/** An attack that is being followed while the hero stands still. */
interface TrackedAttack {
  readonly sample: AttackSample;
  /** The tick at which it began. */
  readonly since: number;
  /**
   * Whether the hero had been unhurt for a while when it began. If not, a late hit may come from an earlier poison or a
   * hazard.
   */
  readonly wasUnhurt: boolean;
  /** How far the attack had come on the previous tick. `progress` is for the present tick. */
  before: AttackProgress;
  progress: AttackProgress;
}

/** All that was seen in the fights. */
export interface OwnGameSurvey {
  readonly samples: readonly AttackSample[];
  /**
   * For each kind of foe, the lowest share of its health at which one was seen. It is infinite for a kind that has only
   * 1 health.
   */
  readonly foes: ReadonlyMap<string, number>;
  /** The kind and name of each attack that was seen to begin, as JSON. */
  readonly begun: ReadonlySet<string>;
  /** The names of the hits that belonged to no attack that was being followed. */
  readonly strayHits: readonly string[];
  /** The kinds of projectile that hit the hero, but were never seen to be fired. */
  readonly unfired: readonly string[];
  readonly kindInfos: readonly KindInfo[];
}

export const MAX_CLARITY = 3;
/** Each round is one fight. Where the game has `setHealth`, the foes begin it with a share of their health. */
const ROUNDS: readonly { readonly bot: BotName; readonly share: number; readonly seconds: number }[] = [
  { bot: 'average', share: 1, seconds: 60 },
  { bot: 'masher', share: 0.45, seconds: 20 },
  { bot: 'random', share: 0.15, seconds: 20 },
  { bot: 'masher', share: 0.15, seconds: 20 },
];
// These are in seconds.
const BRANCH_EVERY = 1;
const MAX_WALK = 2.5;
const MAX_WAIT = 6;
/** The hero is at rest once he has pressed nothing for this long. */
const REST_TIME = 0.3;
/** The hero is taken to have lost any invulnerability this long after a hit. */
const RECOVERY_TIME = 1.5;
/** A hit with no known cause is blamed on an attack that ended this recently, unless that enemy has begun another. */
const MAX_HIT_DELAY = 4;
/**
 * Samples are grouped by attack, distance, phase and clarity. Each group keeps those that hit soonest, and some others.
 */
const KEPT = { soonest: 4, others: 8 } as const;

export async function surveyOwnGame(
  game: LiveGame,
  abilities: HeroAbilities,
  distances: readonly number[],
  signal: AbortSignal | undefined,
): Promise<OwnGameSurvey> {
  await expectQuickRewind(game);
  const surveyor = new OwnGameSurveyor(game, abilities, distances);
  const start = game.snapshot();
  const stopListening = game.trace((entry) => surveyor.onTrace(entry));
  try {
    for (const round of ROUNDS) {
      game.rewind(start);
      if (!(await yieldAndCheckAbort(signal))) await surveyor.playRound(round, signal);
    }
  } finally {
    stopListening();
  }
  return surveyor;
}

/** The member of `distances` that is nearest to `distance`, measured by their ratio. */
export function nearestDistance(distances: readonly number[], distance: number): number {
  const ratio = (each: number): number => Math.max(each / distance, distance / each);
  return distances.toSorted((a, b) => ratio(a) - ratio(b) || a - b)[0];
}

export function bySoonestHit(a: AttackSample, b: AttackSample): number {
  return (a.hitAfter ?? Number.MAX_VALUE) - (b.hitAfter ?? Number.MAX_VALUE);
}

/** What is remembered along one line of play. A branch gets its own copy. */
interface RecentEvents {
  lastInputAt: number;
  lastHitAt: number;
  /** For each enemy, the tick until which its blows and shots belong to its last wind-up. */
  linkedUntil: Map<number, number>;
}

class OwnGameSurveyor implements OwnGameSurvey {
  readonly foes = new Map<string, number>();
  readonly begun = new Set<string>();
  readonly kindInfos: KindInfo[] = [];
  private readonly sampleGroups = new Map<string, AttackSample[]>();
  private readonly random: RandomStream;
  private readonly rate: number;
  /** The places where the hero has stood still, at which he can safely be put. */
  private readonly spots: Point[] = [];
  /** The kinds of projectile that have hit the hero. */
  private readonly hittingShots = new Set<string>();
  /** The kinds of projectile that have been seen to appear. */
  private readonly firedShots = new Set<string>();
  /**
   * For each name of a hit that the hero took while he stood still, whether such a hit was ever blamed on an attack.
   */
  private readonly explained = new Map<string, boolean>();
  private hits: HitEntry[] = [];
  private recent: RecentEvents = { lastInputAt: -Infinity, lastHitAt: -Infinity, linkedUntil: new Map() };

  constructor(
    private readonly game: LiveGame,
    private readonly abilities: HeroAbilities,
    private readonly distances: readonly number[],
  ) {
    this.random = new RandomStream(streamFor(game.seed, 'dodge'));
    this.rate = game.definition.ticksPerSecond;
  }

  get samples(): AttackSample[] {
    return [...this.sampleGroups.values()].flat();
  }

  get strayHits(): string[] {
    return [...this.explained].filter(([, isExplained]) => !isExplained).map(([name]) => name);
  }

  get unfired(): string[] {
    return [...this.hittingShots].filter((kind) => !this.firedShots.has(kind));
  }

  onTrace(entry: GameTraceEntry): void {
    if (entry.event === 'hit' && entry.actor === this.game.hero.id) this.hits.push(entry);
  }

  async playRound({ bot: name, share, seconds }: Round, signal: AbortSignal | undefined): Promise<void> {
    const { game, rate } = this;
    this.recent = { lastInputAt: -Infinity, lastHitAt: -Infinity, linkedUntil: new Map() };
    game.reseed(this.random);
    const bot = resolveBot(name, game.definition).start(game);
    const weakened = new Set<number>();
    let nextBranch = 0;
    while (!game.outcome && game.tick < seconds * rate) {
      if (game.tick >= nextBranch) {
        if (await yieldAndCheckAbort(signal)) return;
        this.setHealths(share, weakened);
        this.branch(() => {
          this.wander();
          this.standStill([], MAX_WAIT);
        });
        nextBranch = game.tick + BRANCH_EVERY * rate;
      }
      const begun = this.step(await bot(game));
      // Some attacks come only in answer to what the hero does, and never while he stands still.
      const isNew = ({ kind, progress }: NewAttack): boolean =>
        !this.samples.some(
          (each) => each.kind === kind && each.progress.name === progress.name && each.hitAfter !== undefined,
        );
      if (begun.some(isNew)) this.branch(() => this.standStill(begun.filter(isNew), 0));
    }
    game.verifier?.relyOnPresent();
  }

  /** Heals the hero, and lowers each foe's health once. */
  private setHealths(share: number, weakened: Set<number>): void {
    const { game } = this;
    if (!game.setHealth) return;
    if (game.hero.health < game.hero.maxHealth) game.setHealth(game.hero.id, game.hero.maxHealth);
    for (const { id, health, maxHealth } of game.actors.filter(isFoe)) {
      if (!weakened.has(id) && healthAt(maxHealth, share) < health) game.setHealth(id, healthAt(maxHealth, share));
      weakened.add(id);
    }
  }

  /** Runs `work`, and then rewinds the fight to where it was. */
  private branch(work: () => void): void {
    const { game, recent } = this;
    const snapshot = game.snapshot();
    this.recent = { ...recent, linkedUntil: new Map(recent.linkedUntil) };
    work();
    game.rewind(snapshot);
    this.recent = recent;
  }

  /** Moves the hero, either by walking in a random direction or by putting him where he has stood before. */
  private wander(): void {
    const { game, random, spots } = this;
    game.reseed(random);
    const foes = game.actors.filter(isFoe);
    if (game.place && foes.length > 0 && spots.length > 0 && random.chance(0.5)) {
      const [foe, wanted] = [random.pick(foes), random.pick(this.distances)];
      const error = (spot: Point): number => Math.abs(groundDistance(game, spot, foe) - wanted);
      const nearest = spots.reduce((best, spot) => (error(spot) < error(best) ? spot : best));
      game.place(game.hero.id, nearest);
      return;
    }
    const input = inputOf(random.pick(this.abilities.steering));
    for (let left = random.between(0, MAX_WALK) * this.rate; left > 0 && !game.outcome; left--) this.step(input);
  }

  /** Follows the `first` attacks, and those that begin within `seconds`, until each has hit the hero or ended. */
  private standStill(first: readonly NewAttack[], seconds: number): void {
    const { game, rate } = this;
    const firstTick = game.tick;
    let inProgress: TrackedAttack[] = [];
    // A hit on the tick before the hero stood still matters only if one of the `first` attacks dealt it.
    if (first.length === 0) this.hits = [];
    for (let begun = first; ; ) {
      for (const newAttack of begun) {
        const { progress } = newAttack;
        const before: AttackProgress = { ...progress, stage: 'attack' };
        const sample = { ...newAttack, snapshot: game.snapshot() };
        const wasUnhurt = game.tick - this.recent.lastHitAt >= RECOVERY_TIME * rate;
        inProgress.push({ sample, since: game.tick, wasUnhurt, before, progress });
      }
      const byEnemies = this.hits.filter((hit) => !isLevelHit(game, hit));
      const struck = inProgress.filter((tracked) => byEnemies.some((hit) => isDealtBy(hit, tracked)));
      for (const { sample, since } of struck) this.keep({ ...sample, hitAfter: game.tick - since });
      for (const { name } of byEnemies) this.explained.set(name, this.explained.get(name) || struck.length > 0);
      // A hit may knock the hero back or make him invulnerable, so it spoils the other attacks that are being followed.
      const isCutShort = this.hits.length > 0 || game.outcome !== undefined;
      const missed = inProgress.filter(
        (tracked) => !struck.includes(tracked) && (isCutShort ? hasEnded(tracked.progress) : this.hasMissed(tracked)),
      );
      for (const { sample } of missed) this.keep(sample);
      inProgress = isCutShort ? [] : inProgress.filter((each) => !missed.includes(each));

      const waited = game.tick - firstTick;
      const { x, y, vx, vy } = game.hero;
      if (waited === Math.ceil(rate) && vx === 0 && vy === 0) this.spots.push({ x, y });
      if (game.outcome || (inProgress.length === 0 && waited >= seconds * rate)) return;
      const newAttacks = this.step(NO_INPUT);
      begun = waited < seconds * rate ? newAttacks : [];
      for (const tracked of inProgress) {
        tracked.before = tracked.progress;
        tracked.progress = advanceAttack(tracked.progress, game);
      }
    }
  }

  private hasMissed({ progress, since, wasUnhurt }: TrackedAttack): boolean {
    const { game, rate } = this;
    const mayYetHit =
      mayContinue(progress, rate) || (wasUnhurt && progress.stage === 'over' && progress.ticks < MAX_HIT_DELAY * rate);
    return (hasEnded(progress) && !mayYetHit) || game.tick - since >= MAX_TRIAL_SECONDS * rate;
  }

  private keep(sample: AttackSample): void {
    const { kind, progress, distance, phase, clarity } = sample;
    const key = JSON.stringify([kind, progress.name, nearestDistance(this.distances, distance), phase, clarity]);
    const all = [...(this.sampleGroups.get(key) ?? []), sample];
    all.sort(bySoonestHit);
    // Dropping a sample at random, rather than the slowest, keeps some of an attack's slower forms.
    if (all.length > KEPT.soonest + KEPT.others) {
      const misses = all.at(-1)?.hitAfter === undefined;
      all.splice(misses ? -1 : this.random.integer(KEPT.soonest, all.length - 1), 1);
    }
    this.sampleGroups.set(key, all);
  }

  /** Plays a tick, and returns the attacks that began in it. */
  private step(input: Input): NewAttack[] {
    const { game, recent, rate } = this;
    const before = { actors: game.actors, hero: game.hero };
    this.hits = [];
    game.step(input);
    const { hero, tick } = game;
    if (Object.values(input).some(Boolean)) recent.lastInputAt = tick;

    const earlierShots = hostileShotsIn(before).map(({ id }) => id);
    const shots = hostileShotsIn(game);
    for (const { id, kind } of shots) if (!earlierShots.includes(id)) this.firedShots.add(kind);
    for (const { id, kind, vx, vy } of hostileShotsIn(before))
      if (this.hits.some(({ attacker }) => attacker === id) && (vx !== 0 || vy !== 0)) this.hittingShots.add(kind);
    const enemies = enemiesIn(game);
    const newAttacks: [enemy: LiveGameActor, name: string][] = [];
    const isLinked = ({ id }: LiveGameActor): boolean => tick <= (recent.linkedUntil.get(id) ?? -Infinity);
    let isAnyoneBusy = false;
    for (const enemy of enemies) {
      const { id, kind, telegraph, attack, health, maxHealth } = enemy;
      const was = before.actors.find((actor) => actor.id === id);
      // Where health is a whole number, the last point is not counted, as it leaves no time for another phase.
      const lowest = Number.isInteger(health) && maxHealth > 1 ? health - 1 : health;
      const share = health === 1 && maxHealth === 1 ? Infinity : lowest / maxHealth;
      if (isFoe(enemy)) this.foes.set(kind, Math.min(this.foes.get(kind) ?? Infinity, share));
      addKindOf(this.kindInfos, game, enemy);
      if (telegraph !== undefined && telegraph !== was?.telegraph) newAttacks.push([enemy, telegraph]);
      else if (telegraph === undefined && attack !== undefined && attack !== was?.attack && !isLinked(enemy))
        newAttacks.push([enemy, attack]);
      isAnyoneBusy ||= isLinked(enemy) || (telegraph ?? attack ?? was?.attack) !== undefined;
      if (telegraph !== undefined) recent.linkedUntil.set(id, tick + MAX_PAUSE_SECONDS * rate);
      else if (attack !== undefined && isLinked(enemy)) recent.linkedUntil.set(id, tick + 1 + COMBO_GAP_SECONDS * rate);
    }
    // A shot that no enemy announced counts as an attack by the nearest enemy.
    const [surprise] = isAnyoneBusy ? [] : shots.filter(({ id }) => !earlierShots.includes(id));
    const shooter =
      surprise && enemies.toSorted((a, b) => distanceBetween(a, surprise) - distanceBetween(b, surprise))[0];
    if (shooter && earlierShots.every((id) => shots.some((shot) => shot.id === id)))
      newAttacks.push([shooter, surprise.attack ?? surprise.kind]);

    const samples = newAttacks.map(([enemy, name]): NewAttack => {
      const { id: enemyId, kind, telegraph, health, maxHealth } = enemy;
      this.begun.add(JSON.stringify([kind, name]));
      const hasWindUp = telegraph !== undefined;
      const stage = hasWindUp ? 'windUp' : 'attack';
      const start: AttackProgress = { name, enemyId, stage, hasWindUp, ticks: 0, shots: [], otherShots: earlierShots };
      const isAlone =
        earlierShots.length === 0 &&
        enemies.every((other) => other === enemy || (other.telegraph ?? other.attack) === undefined);
      const isAtRest =
        tick - recent.lastInputAt >= REST_TIME * rate && (game.perspective === 'top-down' || before.hero.onFloor);
      return {
        kind,
        progress: advanceAttack(start, game),
        distance: groundDistance(game, hero, enemy),
        away: { x: hero.x - enemy.x, y: hero.y - enemy.y },
        phase: Math.ceil((3 * health) / maxHealth),
        clarity: Number(isAlone) + Number(isAtRest) + Number(tick - recent.lastHitAt >= RECOVERY_TIME * rate),
      };
    });
    // While the hero's health drains on every tick, any attack would seem to hit at once, so none is sampled.
    const isDraining = this.hits.length > 0 && recent.lastHitAt === tick - 1;
    if (this.hits.length > 0) recent.lastHitAt = tick;
    return isDraining ? [] : samples;
  }
}

/**
 * Whether a hit was dealt by a tracked attack. A hit with no known attacker counts, but contact damage during the
 * wind-up or after the end does not.
 */
function isDealtBy({ name, attacker }: HitEntry, { before, progress: after, wasUnhurt }: TrackedAttack): boolean {
  if (before.shots.includes(attacker) || after.shots.includes(attacker)) return true;
  if (attacker !== 0 && attacker !== after.enemyId) return false;
  const wasOver = before.stage === 'replaced' || (before.stage === 'over' && after.stage !== 'attack');
  if (wasOver) return attacker === 0 ? wasUnhurt || !hasEnded(before) : before.stage === 'over' && name === after.name;
  return name !== CONTACT_ATTACK || after.stage !== 'windUp';
}
