// Watches a scene's attacks. Each is staged with its enemy alone, in each of its forms, at several distances and with
// many random draws.

import { RandomStream, type Snapshot, streamFor } from '../../core/index.js';
import {
  CONTACT_ATTACK,
  type Edit,
  type Effect,
  isHitTaken,
  type StagedGame,
  type StagedPositions,
} from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import type { AttackInfo } from '../dodge/attacks.js';
import { attackersAmong, declaredEnemies } from '../dodge/scene/enemies.js';
import { type SceneSurvey, surveyEnemy } from '../dodge/scene/survey.js';
import { type AttackStart, SceneTrial, stageAttack } from '../dodge/scene/trial.js';
import { belongsTo, groundDistance, withParts } from '../game-queries.js';
import { NO_INPUT } from '../moves.js';
import { isLevelHit } from '../surfaces.js';
import { listed } from '../text.js';
import type { Budget } from './budget.js';
import { type DodgeTest, dodgeWindowIn } from './dodge-window.js';
import type { FramesOptions } from './options.js';
import { RareSeeds } from './rare-seeds.js';
import { findReach, type ReachTest } from './reach.js';
import { SceneObserver } from './scene-observer.js';
import {
  type AttackUse,
  type Impact,
  type KnownAttack,
  MAX_USE_SECONDS,
  MIN_MOVE,
  type Observation,
  timingOf,
  unwatched,
  variedUses,
  type WatchedAttack,
} from './timing.js';

/** In tiles, and in the order in which the punish window is tried. */
const DISTANCES = [2, 1, 4, 8];
/** In tiles. They are those of `dodge`. */
const DODGE_DISTANCES = [2, 4, 8, 16];
/** The share of an attack's ticks that its times may take. */
const BUDGET_SHARE = 0.25;
/** About this many uses of each attack are timed. */
const USES = 96;
/** Another draw may make the enemy choose another attack. This many are tried before the first draw is used again. */
const DRAW_TRIES = 8;
/** The reach is searched for with this many different draws. */
const REACH_DRAWS = 3;
/** Staging an attack takes about as long as this many ticks. */
const STAGING_COST = 8;
const PUNISH_USES = 6;
/** A hit counts toward the reach for this long after the attack and its shots are gone. */
const LATE_HIT_TICKS = 2 * TICKS_PER_SECOND;
const MAX_TICKS = MAX_USE_SECONDS * TICKS_PER_SECOND;
const NO_ATTACKERS: ReadonlySet<string> = new Set();
const NO_ROOM = 'the level has no room to stage it, so it could not be measured. Give a roomier level.';
const UNSEEN = 'it was never seen to begin, so it was forced from a standing start.';

/** Lists the attacks of a scene's enemies. An enemy is surveyed when the first of its attacks is watched. */
export function sceneAttacks(world: StagedGame, { set }: FramesOptions, budget: Budget): KnownAttack[] {
  const first = world.snapshot();
  const enemies = declaredEnemies(world.definition, set);
  const attackers = attackersAmong(enemies);
  return enemies.flatMap(({ name: kind, attacks }) => {
    let survey: SceneSurvey | undefined;
    const watch = (attack: AttackInfo): WatchedAttack => {
      world.rewind(first);
      const enemyId = world.staging.findOrSpawn(kind);
      if (enemyId === undefined) return unwatched(NO_ROOM);
      survey ??= surveyEnemy(world, enemyId, attacks);
      return new SceneWatch(world, attacks, attack, budget).watch(survey, attackers);
    };
    return attacks.map((attack) => ({ kind, name: attack.name, watch: () => watch(attack) }));
  });
}

/** One form of an attack, with the hero at one distance. */
interface Setup {
  readonly start: AttackStart;
  readonly distance: number;
  readonly positions: StagedPositions;
  /** Whether the enemy has to be forced to attack from there. */
  readonly isForced: boolean;
}

interface StagedUse extends AttackUse {
  readonly distance: number;
}

/** The measurement of one attack. `attacks` has all the attacks of its enemy. */
class SceneWatch {
  private readonly random: RandomStream;
  private readonly rareSeeds: RareSeeds;
  /** Whether any use has hurt the hero without a hitbox or a shot. */
  private hasStruck = false;
  /** The attack itself, and the blows of other names that it was seen to wind up for. */
  private readonly parts: Set<AttackInfo>;
  /** What the first hit from each entry did to the hero. */
  private readonly impacts = new Map<AttackStart['attackEntry'], Impact>();
  /** Finding a place searches the level, so each answer is kept. */
  private readonly places = new Map<number, StagedPositions | undefined>();

  constructor(
    private readonly world: StagedGame,
    private readonly attacks: readonly AttackInfo[],
    private readonly attack: AttackInfo,
    private readonly budget: Budget,
  ) {
    this.parts = new Set([attack]);
    this.random = new RandomStream(streamFor(world.seed, 'frames', attack.name));
    this.rareSeeds = new RareSeeds(() => this.step());
  }

  /** `attackers` are the kinds of enemy that have any attack. */
  watch(survey: SceneSurvey, attackers: ReadonlySet<string>): WatchedAttack {
    const starts = survey.starts.filter(({ attackEntry }) => attackEntry.attack === this.attack);
    const { all, isFinished: isTimed } = this.timeUses(starts);
    if (all.length === 0) return unwatched(NO_ROOM);
    // If a strike has shown when the harm comes, a use in which it missed does not count as a charge.
    const strikes = all.some(({ timing }) => String(timing.harm) === 'hit');
    const uses = all.filter(({ timing }) => !strikes || String(timing.harm) !== 'body');
    const { reach, isFinished } = findReach(null, this.reachTests(starts), this.budget);
    const usesAt = (distance: number): StagedUse[] => uses.filter((use) => use.distance === distance);
    // An attack with a short reach misses at all the usual distances.
    const dodgeDistances = reach && reach.tiles < DODGE_DISTANCES[0] ? [reach.tiles / 2] : DODGE_DISTANCES;
    const blows = listed([...this.parts].slice(1).map(({ name }) => `"${name}"`));
    return {
      timings: uses.map(({ timing }) => timing),
      reach,
      impacts: [...this.impacts.values()],
      cutShort: [...(isTimed ? [] : ['times' as const]), ...(isFinished ? [] : ['reach' as const])],
      useGroups: DISTANCES.map((distance) => variedUses(usesAt(distance), PUNISH_USES)),
      dodgeTests: dodgeDistances.flatMap((distance) =>
        starts.flatMap((start) =>
          [false, true].map((isCornered) => this.dodgeTest(start, distance, isCornered, attackers)),
        ),
      ),
      notes: [
        starts.every(({ attackEntry }) => survey.unseen.includes(attackEntry)) && UNSEEN,
        blows && `it is a wind-up for ${blows}, so its row covers both. The blow's own row leaves this wind-up out.`,
      ],
    };
  }

  private step(edits?: readonly Edit[]): readonly Effect[] {
    this.budget.countTick();
    return this.world.step(NO_INPUT, edits);
  }

  /**
   * Brings the world to tick 0 of the attack. An enemy that has to be forced first plays a tick of its own choosing, so
   * whatever it fired in that tick is removed, and it is forced again.
   */
  private stage(
    start: AttackStart,
    positions: StagedPositions,
    muted: readonly string[] = [],
  ): { isHit: boolean; isForced: boolean } {
    const { world } = this;
    const { enemyId, actorId, attackEntry } = start;
    for (let tick = 0; tick < STAGING_COST; tick++) this.budget.countTick();
    const staged = stageAttack(world, start, positions, muted);
    const hasShots = (): boolean =>
      withParts(world, enemyId).some(
        ({ id }) => world.staging.threatOf(id).fired.length > 0 || world.staging.bullets?.isAnyFlying(id),
      );
    if (staged.isForced && hasShots()) {
      world.staging.isolate(enemyId, muted);
      world.actor(actorId)?.brain?.force(attackEntry.path);
    }
    return staged;
  }

  /** Stages the attack so that it alone can hurt the hero, and returns whether it has done so already. */
  private stageAlone(start: AttackStart, positions: StagedPositions): boolean {
    const others = this.attacks.filter((each) => !this.parts.has(each)).map(({ name }) => name);
    return this.stage(start, positions, others).isHit;
  }

  private dodgeTest(
    start: AttackStart,
    distance: number,
    isCornered: boolean,
    attackers: ReadonlySet<string>,
  ): DodgeTest {
    const { world } = this;
    return (settings) => {
      world.rewind(start.before);
      const positions = world.staging.findPositions(start.enemyId, distance, isCornered);
      if (!positions) return 'safe';
      if (this.stageAlone(start, positions)) return 0;
      // The trial must not stop the enemy between a wind-up and a blow of another name.
      const attack = { ...this.attack, states: [...this.parts].flatMap(({ states }) => states) };
      const whole = { ...start, attackEntry: { ...start.attackEntry, attack } };
      const trial = new SceneTrial(world, whole, attackers, settings.rules);
      try {
        return dodgeWindowIn(trial, settings);
      } finally {
        trial.close();
      }
    };
  }

  private placeAt({ before, enemyId }: AttackStart, distance: number): StagedPositions | undefined {
    const { world, places } = this;
    if (!places.has(distance)) {
      world.rewind(before);
      const find = (isCornered: boolean): StagedPositions | undefined =>
        world.staging.findPositions(enemyId, distance, isCornered);
      places.set(distance, find(false) ?? find(true));
    }
    return places.get(distance);
  }

  /** The same start, with other random numbers. */
  private redrawn(start: AttackStart, random = this.random): AttackStart {
    this.world.rewind(start.before);
    this.world.reseed(random);
    return { ...start, before: this.world.snapshot() };
  }

  /** The distances at which the enemy chooses the attack itself, or all of them if there is none. */
  private setupsOf(start: AttackStart): Setup[] {
    const setups = DISTANCES.flatMap((distance) => {
      const positions = this.placeAt(start, distance);
      return positions ? [{ start, distance, positions, isForced: this.stage(start, positions).isForced }] : [];
    });
    return setups.filter(({ isForced }) => !isForced || setups.every((each) => each.isForced));
  }

  /** Times each form once, whatever the budget. Then come its other distances, other draws, and the rare draws. */
  private timeUses(starts: readonly AttackStart[]): { all: StagedUse[]; isFinished: boolean } {
    const forms = starts.map((start) => this.setupsOf(start)).filter((setups) => setups.length > 0);
    const time = (setup: Setup, isNewDraw: boolean): StagedUse =>
      this.timeUse(setup, this.stageDraw(setup, isNewDraw), !isNewDraw);
    const all = forms.map(([setup]) => time(setup, false));
    const isFinished = this.budget.finishes(BUDGET_SHARE, () => {
      for (const setup of forms.flatMap((setups) => setups.slice(1))) all.push(time(setup, false));
      while (all.length > 0 && all.length < USES) for (const setup of forms.flat()) all.push(time(setup, true));
      for (const [i, [setup]] of forms.entries()) {
        const { start, positions, isForced } = setup;
        const stageSeed = (seed: number) => this.stage(this.redrawn(start, new RandomStream(seed)), positions);
        const { recoveredAt, activeUntil = 0 } = all[i].timing;
        const seeds = this.rareSeeds.find(recoveredAt ?? activeUntil, (seed) => stageSeed(seed).isForced === isForced);
        for (const seed of seeds) all.push(this.timeUse(setup, stageSeed(seed).isHit, true));
      }
    });
    return { all, isFinished };
  }

  /**
   * Times the use that has just been staged. Looking for strikes takes a snapshot on each tick. Unless `mustProbe` is set,
   * that is done only if the attack has been seen to strike, or this use shows no other harm.
   */
  private timeUse({ start: { enemyId }, distance }: Setup, isHit: boolean, mustProbe: boolean): StagedUse {
    const first = this.world.snapshot();
    const begin = (): SceneObserver => this.observerFrom(first, enemyId, isHit);
    const quick = mustProbe || this.hasStruck ? undefined : timingOf(this.record(begin(), enemyId, false));
    const timing = quick?.harm.length ? quick : timingOf(this.record(begin(), enemyId, true));
    return { distance, enemyId, begin, timing };
  }

  /** Brings the world to tick 0 of a use, and returns whether the hero has been hit already. */
  private stageDraw({ start, positions, isForced: mayForce }: Setup, isNewDraw: boolean): boolean {
    const { world } = this;
    for (let tries = 0; isNewDraw && tries < DRAW_TRIES; tries++) {
      const { isHit, isForced } = this.stage(this.redrawn(start), positions);
      if (mayForce || !isForced) return isHit;
    }
    const { isHit } = this.stage(start, positions);
    if (isNewDraw) world.reseed(this.random);
    return isHit;
  }

  private observerFrom(first: Snapshot, enemyId: number, isHit: boolean): SceneObserver {
    this.world.rewind(first);
    return new SceneObserver(this.world, enemyId, this.attacks, this.attack, isHit);
  }

  /**
   * Plays a use until the next attack begins. The hero cannot be hit, so that the timing is that of a miss. A strike by
   * code shows only as a hit, so with `probes` each tick is also played once with a hero who can be hit.
   */
  private record(observer: SceneObserver, enemyId: number, probes: boolean): Observation[] {
    const { world } = this;
    const seen: Observation[] = [];
    let scratch: Snapshot | undefined;
    let hasHarmed = false;
    try {
      for (let now = observer.observe(); ; ) {
        seen.push(now);
        if (now.beginsNextAttack || now.isGone || seen.length > MAX_TICKS) break;
        hasHarmed ||= now.harm !== undefined;
        world.setHealth?.(world.hero.id, world.hero.maxHealth);
        let isHit = false;
        if (probes && (now.isUnderWay || !hasHarmed)) {
          scratch = world.snapshot(scratch);
          observer.close();
          isHit = this.isStruckNextTick(enemyId);
          world.rewind(scratch);
          observer.listen();
        }
        world.staging.makeHeroDodge();
        this.step();
        now = observer.observe();
        if (isHit && !now.harm) now = { ...now, harm: 'hit' };
        this.hasStruck ||= now.harm === 'hit' && !now.beginsNextAttack;
      }
    } finally {
      observer.close();
    }
    this.parts.add(observer.followed);
    return seen;
  }

  /** Plays a tick, and returns whether the hero lost health to anything but a touch or a shot. */
  private isStruckNextTick(enemyId: number): boolean {
    const { world } = this;
    const { id, health } = world.hero;
    const causes: boolean[] = [];
    const stopListening = world.trace((entry) => {
      if (isHitTaken(entry) && entry.actor === id)
        causes.push(
          entry.name !== CONTACT_ATTACK &&
            !isLevelHit(world, entry) &&
            (entry.attacker === 0 || belongsTo(world, entry.attacker, enemyId)),
        );
    });
    // A bullet's hit names its shooter as the attacker, and would be taken for a strike.
    world.staging.bullets?.removeFired();
    world.staging.makeHeroVulnerable();
    try {
      this.step();
    } finally {
      stopListening();
    }
    return causes.length > 0 ? causes.includes(true) : world.hero.health < health;
  }

  private *reachTests(starts: readonly AttackStart[]): Generator<ReachTest> {
    for (let draw = 0; draw < REACH_DRAWS; draw++)
      for (const start of starts) yield this.reachTest(draw > 0 ? this.redrawn(start) : start);
  }

  private reachTest(start: AttackStart): ReachTest {
    const { world } = this;
    return (distance) => {
      const positions = this.placeAt(start, distance);
      // The hero is put further away than was asked if he would touch a harmful body.
      if (!positions || groundDistance(world, positions.hero, positions.enemy) > distance + MIN_MOVE) return 'no room';
      if (!this.stageAlone(start, positions) && !this.hitsIdleHero(start.enemyId)) return 'miss';
      if (!this.impacts.has(start.attackEntry)) this.impacts.set(start.attackEntry, this.followImpact());
      return 'hit';
    };
  }

  /** Plays on from a hit for as long as the hero is frozen or held. */
  private followImpact(): Impact {
    const { world } = this;
    const impact = { hitStop: 0, hold: 0 };
    for (let tick = 0; tick < MAX_TICKS; tick++) {
      const { id, heldBy } = world.hero;
      const { isInHitStop } = world.staging.guardOf(id);
      if (!isInHitStop && !heldBy) break;
      impact[isInHitStop ? 'hitStop' : 'hold']++;
      this.step();
    }
    return impact;
  }

  /** Plays the attack that has been staged. Once it is over, the enemy is parked and its shots fly on. */
  private hitsIdleHero(enemyId: number): boolean {
    const { world } = this;
    const { id, health } = world.hero;
    const isHurtIn = (effects: readonly Effect[]): boolean =>
      world.hero.health < health || effects.some(({ type, actor }) => type === 'hit' && actor === id);
    const observer = new SceneObserver(world, enemyId, this.attacks, this.attack, false);
    const first = world.snapshot();
    let tick = 0;
    try {
      for (let now = observer.observe(); now.isUnderWay && tick < MAX_TICKS; tick++) {
        const effects = this.step();
        now = observer.observe();
        if (!now.beginsNextAttack && isHurtIn(effects)) return true;
        if (!now.beginsNextAttack) continue;
        // The next attack's first tick is undone, as it may have fired something.
        world.rewind(first);
        for (let again = 0; again < tick; again++) this.step();
      }
    } finally {
      observer.close();
    }
    let edits = world.staging.editsToPark(enemyId, NO_ATTACKERS);
    for (let calm = 0; calm < LATE_HIT_TICKS && tick < MAX_TICKS; tick++) {
      if (isHurtIn(this.step(edits))) return true;
      edits = [];
      calm = world.staging.hasHazard(NO_ATTACKERS) ? 0 : calm + 1;
    }
    return false;
  }
}
