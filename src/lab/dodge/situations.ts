// Finds the moments at which the enemies of a user's own game begin their attacks. A bot plays the real fight. Now and
// then the fight branches: the hero walks somewhere and stands still, and each attack that then begins is noted.
import { distanceBetween } from '../../body/index.js';
import { RandomStream, refuse, type Snapshot, streamFor } from '../../core/index.js';
import {
  CONTACT_ATTACK,
  type GameTraceEntry,
  type Input,
  isFoe,
  type LiveGame,
  type LiveGameActor,
} from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { type HeroAbilities, inputOf } from '../abilities.js';
import { type BotName, resolveBot } from '../bots/index.js';
import { addSubject, type Subject } from '../check/subject.js';
import { healthAt } from '../health.js';
import { isStopped } from '../task.js';
import { LONGEST_BOUT, NO_INPUT } from './bout.js';
import { COMBO_GAP, type Course, followed, hasEnded, hostileShotsIn, LONGEST_PAUSE, mayGoOn } from './played-bout.js';

/** The first tick of an attack, and what it then did to a hero who stood still. */
export interface Situation {
  readonly kind: string;
  readonly course: Course;
  readonly snapshot: Snapshot;
  /** In tiles. In side view it is measured along the ground. */
  readonly distance: number;
  /** The way from the enemy to the hero. */
  readonly away: Point;
  /** Which third of its health the enemy was in, as later phases have timings of their own. */
  readonly phase: number;
  /** How many of these held: the hero was at rest, he had not just been hurt, and no other attack was under way. */
  readonly clarity: number;
  /** After how many ticks it hit him, if it did. */
  readonly hitAfter?: number;
}

type Beginning = Omit<Situation, 'snapshot'>;

/** An attack that is being followed while the hero stands still. */
interface Watch {
  readonly situation: Situation;
  /** The tick at which it began. */
  readonly since: number;
  /** Whether the hero had been unhurt for a while by then. If not, a late hit may come from an earlier poison or a hazard. */
  readonly wasUnhurt: boolean;
  /** How far it had come at the last tick, and how far it has come now. */
  readonly before: Course;
  readonly course: Course;
}

/** All that was seen in the fights. */
export interface Survey {
  readonly situations: readonly Situation[];
  /** The kinds of foe, each with the least share of its health at which any was seen. It is infinite for one of 1 health. */
  readonly foes: ReadonlyMap<string, number>;
  /** The kind and name of each attack that was seen to begin, as JSON. */
  readonly begun: ReadonlySet<string>;
  /** The names of the hits that belonged to no attack that was being followed. */
  readonly strayHits: readonly string[];
  /** The kinds of projectile that hit the hero, but were never seen to be fired. */
  readonly unfired: readonly string[];
  readonly subjects: readonly Subject[];
}

export const CLEAR = 3;
/** Each round is one fight. Where the game has `setHealth`, the foes begin it with a share of their health. */
const ROUNDS: readonly { readonly bot: BotName; readonly share: number; readonly seconds: number }[] = [
  { bot: 'average', share: 1, seconds: 60 },
  { bot: 'masher', share: 0.45, seconds: 20 },
  { bot: 'random', share: 0.15, seconds: 20 },
  { bot: 'masher', share: 0.15, seconds: 20 },
];
// These are in seconds.
const BRANCH_EVERY = 1;
const LONGEST_WALK = 2.5;
const LONGEST_WAIT = 6;
/** The hero is at rest once he has pressed nothing for this long, and no longer protected this long after a hit. */
const RESTED = 0.3;
const RECOVERED = 1.5;
/** A hit that nothing explains belongs to an attack that ended this recently, unless that enemy has begun another. */
const LONGEST_DELAY = 4;
/** Of situations that are alike in their attack, distance, phase and clarity, those that hit soonest are kept, and some others. */
const KEPT = { soonest: 4, others: 8 } as const;

export async function survey(
  game: LiveGame,
  abilities: HeroAbilities,
  distances: readonly number[],
  signal: AbortSignal | undefined,
): Promise<Survey> {
  const surveyor = new Surveyor(game, abilities, distances);
  const start = game.snapshot();
  const stopListening = game.trace((entry) => surveyor.hear(entry));
  try {
    for (const round of ROUNDS) {
      const rewound = game.rewind(start);
      if (rewound) {
        await rewound;
        refuse(
          'definition',
          game.definition.name,
          `dodge rewinds too often to wait for an async start each time. ${game.verifier?.notes[0]}`,
        );
      }
      if (!(await isStopped(signal))) await surveyor.play(round, signal);
    }
  } finally {
    stopListening();
  }
  return surveyor;
}

/** Of some distances, the one that is nearest to another, by their ratio. */
export function nearestOf(distances: readonly number[], distance: number): number {
  const ratio = (each: number): number => Math.max(each / distance, distance / each);
  return distances.toSorted((a, b) => ratio(a) - ratio(b) || a - b)[0];
}

export function bySoonestHit(a: Situation, b: Situation): number {
  return (a.hitAfter ?? Number.MAX_VALUE) - (b.hitAfter ?? Number.MAX_VALUE);
}

/** What must be remembered along one line of play. It is copied at a branch. */
interface Recent {
  lastInputAt: number;
  lastHitAt: number;
  /** The tick until which each enemy's blows and shots belong to its last wind-up. */
  linkedUntil: Map<number, number>;
}

class Surveyor implements Survey {
  readonly foes = new Map<string, number>();
  readonly begun = new Set<string>();
  readonly subjects: Subject[] = [];
  private readonly alike = new Map<string, Situation[]>();
  private readonly random: RandomStream;
  private readonly rate: number;
  /** The places where the hero has stood still. He can safely be put at any of them. */
  private readonly spots: Point[] = [];
  /** The kinds of projectile that have hit the hero, and those that have been seen to appear. */
  private readonly hittingShots = new Set<string>();
  private readonly firedShots = new Set<string>();
  /** For the name of each hit that he took while he stood still, whether one was ever put down to an attack. */
  private readonly explained = new Map<string, boolean>();
  private hits: Extract<GameTraceEntry, { event: 'hit' }>[] = [];
  private recent: Recent = { lastInputAt: -Infinity, lastHitAt: -Infinity, linkedUntil: new Map() };

  constructor(
    private readonly game: LiveGame,
    private readonly abilities: HeroAbilities,
    private readonly distances: readonly number[],
  ) {
    this.random = new RandomStream(streamFor(game.seed, 'dodge'));
    this.rate = game.definition.ticksPerSecond;
  }

  get situations(): Situation[] {
    return [...this.alike.values()].flat();
  }

  get strayHits(): string[] {
    return [...this.explained].filter(([, isExplained]) => !isExplained).map(([name]) => name);
  }

  get unfired(): string[] {
    return [...this.hittingShots].filter((kind) => !this.firedShots.has(kind));
  }

  hear(entry: GameTraceEntry): void {
    if (entry.event === 'hit' && entry.actor === this.game.hero.id) this.hits.push(entry);
  }

  async play({ bot: name, share, seconds }: (typeof ROUNDS)[number], signal: AbortSignal | undefined): Promise<void> {
    const { game, rate } = this;
    this.recent = { lastInputAt: -Infinity, lastHitAt: -Infinity, linkedUntil: new Map() };
    game.reseed(this.random);
    const bot = resolveBot(name, game.definition).start(game);
    const weakened = new Set<number>();
    let nextBranch = 0;
    while (!game.outcome && game.tick < seconds * rate) {
      if (game.tick >= nextBranch) {
        if (await isStopped(signal)) return;
        this.setHealths(share, weakened);
        this.branch(() => {
          this.wander();
          this.standStill([], LONGEST_WAIT);
        });
        nextBranch = game.tick + BRANCH_EVERY * rate;
      }
      const begun = this.step(await bot(game));
      // Some attacks come only in answer to what the hero does, and never while he stands still.
      const isNew = ({ kind, course }: Beginning): boolean =>
        !this.situations.some(
          (each) => each.kind === kind && each.course.name === course.name && each.hitAfter !== undefined,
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

  private branch(work: () => void): void {
    const { game, recent } = this;
    const snapshot = game.snapshot();
    this.recent = { ...recent, linkedUntil: new Map(recent.linkedUntil) };
    work();
    game.rewind(snapshot);
    this.recent = recent;
  }

  /** Takes the hero somewhere, by walking one way or by putting him where he has stood before. */
  private wander(): void {
    const { game, random, spots } = this;
    game.reseed(random);
    const foes = game.actors.filter(isFoe);
    if (game.place && foes.length > 0 && spots.length > 0 && random.chance(0.5)) {
      const [foe, wanted] = [random.pick(foes), random.pick(this.distances)];
      const error = (spot: Point): number => Math.abs(this.gap(spot, foe) - wanted);
      game.place(
        game.hero.id,
        spots.reduce((best, spot) => (error(spot) < error(best) ? spot : best)),
      );
      return;
    }
    const input = inputOf(random.pick(this.abilities.steering));
    for (let left = random.between(0, LONGEST_WALK) * this.rate; left > 0 && !game.outcome; left--) this.step(input);
  }

  /** Follows the `first` attacks, and those that begin within `seconds`, until each has hit the hero or ended. */
  private standStill(first: readonly Beginning[], seconds: number): void {
    const { game, rate } = this;
    const firstTick = game.tick;
    let going: Watch[] = [];
    // A hit on the tick before he stood still matters only if one of the first attacks dealt it.
    if (first.length === 0) this.hits = [];
    for (let begun = first; ; ) {
      for (const beginning of begun) {
        const { course } = beginning;
        const before: Course = { ...course, stage: 'attack' };
        const situation = { ...beginning, snapshot: game.snapshot() };
        const wasUnhurt = game.tick - this.recent.lastHitAt >= RECOVERED * rate;
        going.push({ situation, since: game.tick, wasUnhurt, before, course });
      }
      const struck = going.filter((watch) => this.hits.some((hit) => isDealtBy(hit, watch)));
      for (const { situation, since } of struck) this.keep({ ...situation, hitAfter: game.tick - since });
      for (const { name } of this.hits) this.explained.set(name, this.explained.get(name) || struck.length > 0);
      // A hit may knock him back or protect him, so it spoils the other attacks that are being followed.
      const isCutShort = this.hits.length > 0 || game.outcome !== undefined;
      const missed = going.filter(
        (watch) => !struck.includes(watch) && (isCutShort ? hasEnded(watch.course) : this.hasMissed(watch)),
      );
      for (const { situation } of missed) this.keep(situation);
      going = isCutShort ? [] : going.filter((each) => !missed.includes(each));

      const waited = game.tick - firstTick;
      const { x, y, vx, vy } = game.hero;
      if (waited === Math.ceil(rate) && vx === 0 && vy === 0) this.spots.push({ x, y });
      if (game.outcome || (going.length === 0 && waited >= seconds * rate)) return;
      const beginnings = this.step(NO_INPUT);
      begun = waited < seconds * rate ? beginnings : [];
      going = going.map((each) => ({ ...each, before: each.course, course: followed(each.course, game) }));
    }
  }

  private hasMissed({ course, since, wasUnhurt }: Watch): boolean {
    const { game, rate } = this;
    const mayYetHit =
      mayGoOn(course, rate) || (wasUnhurt && course.stage === 'over' && course.ticks < LONGEST_DELAY * rate);
    return (hasEnded(course) && !mayYetHit) || game.tick - since >= LONGEST_BOUT * rate;
  }

  private keep(situation: Situation): void {
    const { kind, course, distance, phase, clarity } = situation;
    const key = JSON.stringify([kind, course.name, nearestOf(this.distances, distance), phase, clarity]);
    const all = [...(this.alike.get(key) ?? []), situation];
    all.sort(bySoonestHit);
    // Dropping one at random keeps an attack's slower forms in sight.
    if (all.length > KEPT.soonest + KEPT.others) {
      const misses = all.at(-1)?.hitAfter === undefined;
      all.splice(misses ? -1 : this.random.integer(KEPT.soonest, all.length - 1), 1);
    }
    this.alike.set(key, all);
  }

  /** Plays a tick, and returns the attacks that began in it. */
  private step(input: Input): Beginning[] {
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
    const enemies = game.actors.filter(
      ({ team, projectile, health }) => team !== hero.team && !projectile && health > 0,
    );
    const beginnings: [enemy: LiveGameActor, name: string][] = [];
    const isLinked = ({ id }: LiveGameActor): boolean => tick <= (recent.linkedUntil.get(id) ?? -Infinity);
    let isAnyoneBusy = false;
    for (const enemy of enemies) {
      const { id, kind, telegraph, attack, health, maxHealth } = enemy;
      const was = before.actors.find((actor) => actor.id === id);
      // Where health is counted in whole blows, the last blow leaves no time for another phase.
      const least = Number.isInteger(health) && maxHealth > 1 ? health - 1 : health;
      const share = health === 1 && maxHealth === 1 ? Infinity : least / maxHealth;
      if (isFoe(enemy)) this.foes.set(kind, Math.min(this.foes.get(kind) ?? Infinity, share));
      addSubject(this.subjects, game, enemy);
      if (telegraph !== undefined && telegraph !== was?.telegraph) beginnings.push([enemy, telegraph]);
      else if (telegraph === undefined && attack !== undefined && attack !== was?.attack && !isLinked(enemy))
        beginnings.push([enemy, attack]);
      isAnyoneBusy ||= isLinked(enemy) || (telegraph ?? attack ?? was?.attack) !== undefined;
      if (telegraph !== undefined) recent.linkedUntil.set(id, tick + LONGEST_PAUSE * rate);
      else if (attack !== undefined && isLinked(enemy)) recent.linkedUntil.set(id, tick + 1 + COMBO_GAP * rate);
    }
    // A shot that nobody announced is an attack too.
    const [surprise] = isAnyoneBusy ? [] : shots.filter(({ id }) => !earlierShots.includes(id));
    const shooter =
      surprise && enemies.toSorted((a, b) => distanceBetween(a, surprise) - distanceBetween(b, surprise))[0];
    if (shooter && earlierShots.every((id) => shots.some((shot) => shot.id === id)))
      beginnings.push([shooter, surprise.attack ?? surprise.kind]);

    const situations = beginnings.map(([enemy, name]): Beginning => {
      const { id: enemyId, kind, telegraph, health, maxHealth } = enemy;
      this.begun.add(JSON.stringify([kind, name]));
      const hasWindUp = telegraph !== undefined;
      const stage = hasWindUp ? 'windUp' : 'attack';
      const start: Course = { name, enemyId, stage, hasWindUp, ticks: 0, shots: [], otherShots: earlierShots };
      const isAlone =
        earlierShots.length === 0 &&
        enemies.every((other) => other === enemy || (other.telegraph ?? other.attack) === undefined);
      const isAtRest =
        tick - recent.lastInputAt >= RESTED * rate && (game.perspective === 'top-down' || before.hero.onFloor);
      return {
        kind,
        course: followed(start, game),
        distance: this.gap(hero, enemy),
        away: { x: hero.x - enemy.x, y: hero.y - enemy.y },
        phase: Math.ceil((3 * health) / maxHealth),
        clarity: Number(isAlone) + Number(isAtRest) + Number(tick - recent.lastHitAt >= RECOVERED * rate),
      };
    });
    // While his health drains on every tick, any attack would seem to hit at once.
    const isDraining = this.hits.length > 0 && recent.lastHitAt === tick - 1;
    if (this.hits.length > 0) recent.lastHitAt = tick;
    return isDraining ? [] : situations;
  }

  private gap(a: Point, b: Point): number {
    return this.game.perspective === 'top-down' ? distanceBetween(a, b) : Math.abs(a.x - b.x);
  }
}

/** A hit with no known attacker is put down to the attack, but a touch during its wind-up or after its end is not. */
function isDealtBy(
  { name, attacker }: Extract<GameTraceEntry, { event: 'hit' }>,
  { before, course: after, wasUnhurt }: Watch,
): boolean {
  if (before.shots.includes(attacker) || after.shots.includes(attacker)) return true;
  if (attacker !== 0 && attacker !== after.enemyId) return false;
  const wasOver = before.stage === 'replaced' || (before.stage === 'over' && after.stage !== 'attack');
  if (wasOver) return attacker === 0 ? wasUnhurt || !hasEnded(before) : before.stage === 'over' && name === after.name;
  return name !== CONTACT_ATTACK || after.stage !== 'windUp';
}
