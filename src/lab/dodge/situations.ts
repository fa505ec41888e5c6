// Finds the moments at which the enemies of a user's own game begin their attacks. A bot plays the real fight. Now and
// then the fight branches: the hero walks somewhere and stands still, and each attack that then begins is noted.
import { distanceBetween } from '../../body/index.js';
import { RandomStream, refuse, type Snapshot, streamFor } from '../../core/index.js';
import {
  CONTACT,
  type GameTraceEntry,
  type Input,
  isFoe,
  type LiveGame,
  type LiveGameActor,
} from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { type BotName, botFrom } from '../bots/index.js';
import { addSubject, type Subject } from '../check/subject.js';
import { inputOf, type Repertoire } from '../repertoire.js';
import { isStopped } from '../task.js';
import { LONGEST_BOUT, NO_INPUT } from './bout.js';
import { type Course, followed, hasEnded, hostileShotsIn } from './played-bout.js';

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

/** All that was seen in the fights. */
export interface Survey {
  readonly situations: readonly Situation[];
  /** The kinds of foe, each with the least share of its health at which any was seen. */
  readonly foes: ReadonlyMap<string, number>;
  /** The kind and name of each attack that was seen to begin, as JSON. */
  readonly begun: ReadonlySet<string>;
  /** The names of the hits that belonged to no attack that was being followed. */
  readonly strayHits: ReadonlySet<string>;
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
/** An attack that is reported this soon after its wind-up has ended belongs to that wind-up. */
const LINKED = 1.5;
/** How many situations are kept of those that are alike in their attack, distance, phase and clarity. */
const MOST_ALIKE = 4;

export async function survey(
  game: LiveGame,
  repertoire: Repertoire,
  distances: readonly number[],
  signal: AbortSignal | undefined,
): Promise<Survey> {
  const surveyor = new Surveyor(game, repertoire, distances);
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

/** What must be remembered along one line of play. It is copied at a branch. */
interface Recent {
  lastInputAt: number;
  lastHitAt: number;
  /** The tick at which each enemy was last seen winding up. */
  woundUpAt: Map<number, number>;
}

class Surveyor implements Survey {
  readonly foes = new Map<string, number>();
  readonly begun = new Set<string>();
  readonly strayHits = new Set<string>();
  readonly subjects: Subject[] = [];
  private readonly alike = new Map<string, Situation[]>();
  private readonly random: RandomStream;
  private readonly rate: number;
  /** The places where the hero has stood still. He can safely be put at any of them. */
  private readonly spots: Point[] = [];
  private hits: Extract<GameTraceEntry, { event: 'hit' }>[] = [];
  private recent: Recent = { lastInputAt: -Infinity, lastHitAt: -Infinity, woundUpAt: new Map() };

  constructor(
    private readonly game: LiveGame,
    private readonly repertoire: Repertoire,
    private readonly distances: readonly number[],
  ) {
    this.random = new RandomStream(streamFor(game.seed, 'dodge'));
    this.rate = game.definition.ticksPerSecond;
  }

  get situations(): Situation[] {
    return [...this.alike.values()].flat();
  }

  hear(entry: GameTraceEntry): void {
    if (entry.event === 'hit' && entry.actor === this.game.hero.id) this.hits.push(entry);
  }

  async play({ bot: name, share, seconds }: (typeof ROUNDS)[number], signal: AbortSignal | undefined): Promise<void> {
    const { game, rate } = this;
    this.recent = { lastInputAt: -Infinity, lastHitAt: -Infinity, woundUpAt: new Map() };
    game.reseed(this.random);
    const bot = botFrom(name, game.definition).start(game);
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
      if (!weakened.has(id) && Math.ceil(maxHealth * share) < health) game.setHealth(id, Math.ceil(maxHealth * share));
      weakened.add(id);
    }
  }

  private branch(work: () => void): void {
    const { game, recent } = this;
    const snapshot = game.snapshot();
    this.recent = { ...recent, woundUpAt: new Map(recent.woundUpAt) };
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
    const input = inputOf(random.pick(this.repertoire.steering));
    for (let left = random.between(0, LONGEST_WALK) * this.rate; left > 0 && !game.outcome; left--) this.step(input);
  }

  /** Follows the `first` attacks, and those that begin within `seconds`, until each has hit the hero or ended. */
  private standStill(first: readonly Beginning[], seconds: number): void {
    const { game, rate } = this;
    const firstTick = game.tick;
    let going: { situation: Situation; since: number; before: Course; course: Course }[] = [];
    // A hit on the tick before he stood still matters only if one of the first attacks dealt it.
    if (first.length === 0) this.hits = [];
    for (let begun = first; ; ) {
      for (const beginning of begun) {
        const { course } = beginning;
        const before: Course = { ...course, stage: 'attack' };
        going.push({ situation: { ...beginning, snapshot: game.snapshot() }, since: game.tick, before, course });
      }
      const struck = going.filter(({ before, course }) => this.hits.some((hit) => isDealtBy(hit, before, course)));
      for (const { situation, since } of struck) this.keep({ ...situation, hitAfter: game.tick - since });
      if (struck.length === 0) for (const { name } of this.hits) this.strayHits.add(name);
      // A hit may knock him back or protect him, so it spoils the other attacks that are being followed.
      if (this.hits.length > 0) going = [];
      const missed = going.filter(({ course, since }) => hasEnded(course) || game.tick - since >= LONGEST_BOUT * rate);
      for (const { situation } of missed) this.keep(situation);
      going = going.filter((each) => !missed.includes(each));

      const waited = game.tick - firstTick;
      const { x, y, vx, vy } = game.hero;
      if (waited === Math.ceil(rate) && vx === 0 && vy === 0) this.spots.push({ x, y });
      if (game.outcome || (going.length === 0 && waited >= seconds * rate)) return;
      const beginnings = this.step(NO_INPUT);
      begun = waited < seconds * rate ? beginnings : [];
      going = going.map((each) => ({ ...each, before: each.course, course: followed(each.course, game) }));
    }
  }

  /** Of those that are alike, the ones that hit soonest are kept. */
  private keep(situation: Situation): void {
    const { kind, course, distance, phase, clarity } = situation;
    const key = JSON.stringify([kind, course.name, nearestOf(this.distances, distance), phase, clarity]);
    const all = [...(this.alike.get(key) ?? []), situation];
    this.alike.set(
      key,
      all.sort((a, b) => (a.hitAfter ?? Number.MAX_VALUE) - (b.hitAfter ?? Number.MAX_VALUE)).slice(0, MOST_ALIKE),
    );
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
    const enemies = game.actors.filter(
      ({ team, projectile, health }) => team !== hero.team && !projectile && health > 0,
    );
    const beginnings: [enemy: LiveGameActor, name: string][] = [];
    const isLinked = ({ id }: LiveGameActor): boolean =>
      tick - (recent.woundUpAt.get(id) ?? -Infinity) <= LINKED * rate;
    let isAnyoneBusy = false;
    for (const enemy of enemies) {
      const { id, kind, telegraph, attack, health, maxHealth } = enemy;
      const was = before.actors.find((actor) => actor.id === id);
      if (isFoe(enemy))
        this.foes.set(kind, Math.min(this.foes.get(kind) ?? 1, maxHealth > 1 ? (health - 1) / maxHealth : 0));
      addSubject(this.subjects, game, enemy);
      if (telegraph !== undefined && telegraph !== was?.telegraph) beginnings.push([enemy, telegraph]);
      else if (telegraph === undefined && attack !== undefined && attack !== was?.attack && !isLinked(enemy))
        beginnings.push([enemy, attack]);
      isAnyoneBusy ||= isLinked(enemy) || (telegraph ?? attack ?? was?.attack) !== undefined;
      if (telegraph !== undefined) recent.woundUpAt.set(id, tick);
      else if (attack !== undefined) recent.woundUpAt.delete(id);
    }
    // A shot that nobody announced is an attack too.
    const [surprise] = isAnyoneBusy ? [] : shots.filter(({ id }) => !earlierShots.includes(id));
    const shooter =
      surprise && enemies.toSorted((a, b) => distanceBetween(a, surprise) - distanceBetween(b, surprise))[0];
    if (shooter && earlierShots.every((id) => shots.some((shot) => shot.id === id)))
      beginnings.push([shooter, surprise.attack ?? surprise.kind]);

    const situations = beginnings.map(([enemy, name]): Beginning => {
      const { id: enemyId, kind, telegraph, attack, health, maxHealth } = enemy;
      this.begun.add(JSON.stringify([kind, name]));
      const stage = telegraph === undefined ? 'attack' : 'windUp';
      const start: Course = { name, enemyId, stage, madeAs: attack, ticks: 0, shots: [], otherShots: earlierShots };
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
    if (this.hits.length > 0) recent.lastHitAt = tick;
    return situations;
  }

  private gap(a: Point, b: Point): number {
    return this.game.perspective === 'top-down' ? distanceBetween(a, b) : Math.abs(a.x - b.x);
  }
}

/** A hit with no known attacker is put down to the attack, but a touch during its wind-up or after its end is not. */
function isDealtBy(
  { name, attacker }: Extract<GameTraceEntry, { event: 'hit' }>,
  before: Course,
  after: Course,
): boolean {
  if (before.shots.includes(attacker) || after.shots.includes(attacker)) return true;
  if (attacker !== 0 && attacker !== after.enemyId) return false;
  if (before.stage === 'over') return attacker === 0 && !hasEnded(before);
  return name !== CONTACT || after.stage !== 'windUp';
}
