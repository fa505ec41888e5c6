// Watches a scene's attacks. Each is staged with its enemy alone, in each of its forms, at several distances and with
// many random draws.
import { RandomStream, type Snapshot, streamFor } from '../../core/index.js';
import { CONTACT_ATTACK, type Effect, type StagedGame, type StagedPositions } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import { type AttackInfo, attacksOf } from '../dodge/attacks.js';
import { type SceneSurvey, surveyEnemy } from '../dodge/scene/survey.js';
import { type AttackStart, stageAttack } from '../dodge/scene/trial.js';
import { groundDistance } from '../game-queries.js';
import { declaredKinds } from '../parts.js';
import type { FramesOptions } from './options.js';
import { RareSeeds } from './rare-seeds.js';
import { extendReach, type ReachTest } from './reach.js';
import type { Reach } from './result.js';
import { SceneObserver } from './scene-observer.js';
import {
  type AttackUse,
  type KnownAttack,
  MAX_USE_SECONDS,
  MIN_MOVE,
  type Observation,
  timingOf,
  variedUses,
  type WatchedAttack,
} from './timing.js';

/** In tiles, and in the order in which the punish window is tried. */
const DISTANCES = [2, 1, 4, 8];
/** About this many uses of each attack are timed. */
const USES = 96;
/** Another draw may make the enemy choose another attack. This many are tried before the first draw is used again. */
const DRAW_TRIES = 8;
const REACH_DRAWS = 3;
const PUNISH_USES = 6;
/** A hit counts toward the reach for this long after the attack and its shots are gone. */
const LATE_HIT_TICKS = 2 * TICKS_PER_SECOND;
const MAX_TICKS = MAX_USE_SECONDS * TICKS_PER_SECOND;
const NO_ATTACKERS: ReadonlySet<string> = new Set();
const NO_ROOM = 'the level has no room to stage it, so it could not be measured. Give a roomier level.';
const UNSEEN = 'it was never seen to begin, so it was forced from a standing start.';

/** Lists the attacks of a scene's enemies. An enemy is surveyed when the first of its attacks is watched. */
export function sceneAttacks(world: StagedGame, { set }: FramesOptions): KnownAttack[] {
  const first = world.snapshot();
  const enemies = declaredKinds(world.definition, set).filter((each) => !each.isOnHerosSide && !each.isProjectile);
  return enemies.flatMap((kindInfo) => {
    const { name: kind } = kindInfo;
    const attacks = attacksOf(kindInfo);
    let survey: SceneSurvey | undefined;
    const watch = (attack: AttackInfo): WatchedAttack => {
      world.rewind(first);
      const enemyId = world.staging.findOrSpawn(kind);
      if (enemyId === undefined) return { timings: [], reach: null, useGroups: [], caveat: NO_ROOM };
      survey ??= surveyEnemy(world, enemyId, attacks);
      return new SceneWatch(world, attacks, attack).watch(survey);
    };
    return attacks.map((attack) => ({ kind, name: attack.name, watch: () => watch(attack) }));
  });
}

/**
 * Stages an attack. An enemy that has to be forced first plays a tick of its own choosing, so whatever it fired in that
 * tick is removed, and it is forced again.
 */
function stage(
  world: StagedGame,
  start: AttackStart,
  positions: StagedPositions,
  muted: readonly string[],
): { isHit: boolean; isForced: boolean } {
  const { enemyId, attackEntry } = start;
  const staged = stageAttack(world, start, positions, muted);
  if (staged.isForced && world.staging.threatOf(enemyId).fired.length > 0) {
    world.staging.isolate(enemyId, muted);
    world.actor(enemyId)?.brain?.force(attackEntry.path);
  }
  return staged;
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
  /** Finding a place searches the level, so each answer is kept. */
  private readonly places = new Map<number, StagedPositions | undefined>();

  constructor(
    private readonly world: StagedGame,
    private readonly attacks: readonly AttackInfo[],
    private readonly attack: AttackInfo,
  ) {
    this.random = new RandomStream(streamFor(world.seed, 'frames', attack.name));
    this.rareSeeds = new RareSeeds(world);
  }

  watch(survey: SceneSurvey): WatchedAttack {
    const starts = survey.starts.filter(({ attackEntry }) => attackEntry.attack === this.attack);
    const all = starts.flatMap((start) => this.timeStart(start, Math.ceil(USES / starts.length)));
    // If a strike has shown when the harm comes, a use in which it missed does not count as a charge.
    const strikes = all.some(({ timing }) => String(timing.harm) === 'hit');
    const uses = all.filter(({ timing }) => !strikes || String(timing.harm) !== 'body');
    let reach: Reach | null = null;
    for (const start of starts)
      for (let draw = 0; draw < REACH_DRAWS; draw++) reach = extendReach(reach, this.reachTest(start, draw > 0));
    const isUnseen = starts.every(({ attackEntry }) => survey.unseen.includes(attackEntry));
    const usesAt = (distance: number): StagedUse[] => uses.filter((use) => use.distance === distance);
    return {
      timings: uses.map(({ timing }) => timing),
      reach,
      useGroups: DISTANCES.map((distance) => variedUses(usesAt(distance), PUNISH_USES)),
      caveat: uses.length === 0 ? NO_ROOM : isUnseen ? UNSEEN : undefined,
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

  /** Times about `count` uses. It keeps to the distances at which the enemy chooses the attack itself, if there are any. */
  private timeStart(start: AttackStart, count: number): StagedUse[] {
    const { world } = this;
    const places = DISTANCES.flatMap((distance) => {
      const positions = this.placeAt(start, distance);
      return positions ? [{ distance, positions, ...stage(world, start, positions, []) }] : [];
    });
    const usable = places.filter(({ isForced }) => !isForced || places.every((each) => each.isForced));
    const sampled = usable.flatMap(({ distance, positions, isForced }) =>
      Array.from({ length: Math.ceil(count / usable.length) }, (_, draw) =>
        this.timeUse(start, distance, this.stageDraw(start, positions, draw > 0, isForced), draw === 0),
      ),
    );
    if (sampled.length === 0) return [];
    const [{ distance, positions, isForced }] = usable;
    const stageSeed = (seed: number): ReturnType<typeof stage> =>
      stage(world, this.redrawn(start, new RandomStream(seed)), positions, []);
    const { recoveredAt, activeUntil = 0 } = sampled[0].timing;
    const seeds = this.rareSeeds.find(recoveredAt ?? activeUntil, (seed) => stageSeed(seed).isForced === isForced);
    return [...sampled, ...seeds.map((seed) => this.timeUse(start, distance, stageSeed(seed).isHit, true))];
  }

  /**
   * Times the use that has just been staged. Looking for strikes takes a snapshot on each tick. Unless `mustProbe` is set,
   * that is done only if the attack has been seen to strike, or this use shows no other harm.
   */
  private timeUse({ enemyId }: AttackStart, distance: number, isHit: boolean, mustProbe: boolean): StagedUse {
    const first = this.world.snapshot();
    const begin = (): SceneObserver => this.observerFrom(first, enemyId, isHit);
    const quick = mustProbe || this.hasStruck ? undefined : timingOf(this.record(begin(), enemyId, false));
    const timing = quick?.harm.length ? quick : timingOf(this.record(begin(), enemyId, true));
    return { distance, enemyId, begin, timing };
  }

  /** Brings the world to tick 0 of a use, and returns whether the hero has been hit already. */
  private stageDraw(start: AttackStart, positions: StagedPositions, isNewDraw: boolean, mayForce: boolean): boolean {
    const { world } = this;
    for (let tries = 0; isNewDraw && tries < DRAW_TRIES; tries++) {
      const { isHit, isForced } = stage(world, this.redrawn(start), positions, []);
      if (mayForce || !isForced) return isHit;
    }
    const { isHit } = stage(world, start, positions, []);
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
        world.step();
        now = observer.observe();
        if (isHit && !now.harm) now = { ...now, harm: 'hit' };
        this.hasStruck ||= now.harm === 'hit' && !now.beginsNextAttack;
      }
    } finally {
      observer.close();
    }
    return seen;
  }

  /** Plays a tick, and returns whether the hero lost health to anything but a touch or a shot. */
  private isStruckNextTick(enemyId: number): boolean {
    const { world } = this;
    const { id, health } = world.hero;
    const causes: boolean[] = [];
    const stopListening = world.trace((entry) => {
      if (entry.event === 'hit' && entry.actor === id)
        causes.push(entry.name !== CONTACT_ATTACK && [0, enemyId].includes(entry.attacker));
    });
    world.staging.makeHeroVulnerable();
    try {
      world.step();
    } finally {
      stopListening();
    }
    return causes.length > 0 ? causes.includes(true) : world.hero.health < health;
  }

  private reachTest(given: AttackStart, isNewDraw: boolean): ReachTest {
    const { world, attacks, attack } = this;
    const start = isNewDraw ? this.redrawn(given) : given;
    return (distance) => {
      const positions = this.placeAt(start, distance);
      // The hero is put further away than was asked if he would touch a harmful body.
      if (!positions || groundDistance(world, positions.hero, positions.enemy) > distance + MIN_MOVE) return 'no room';
      const others = attacks.filter((each) => each !== attack).map(({ name }) => name);
      const { isHit, isForced } = stage(world, start, positions, others);
      if (isHit) return 'hit';
      // A wind-up may lead to a blow of another name, which must not be muted. A forced enemy may have begun another
      // attack first, which must be.
      if (!isForced) stage(world, start, positions, []);
      return this.hitsIdleHero(start.enemyId) ? 'hit' : 'miss';
    };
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
        const effects = world.step();
        now = observer.observe();
        if (!now.beginsNextAttack && isHurtIn(effects)) return true;
        if (!now.beginsNextAttack) continue;
        // The next attack's first tick is undone, as it may have fired something.
        world.rewind(first);
        for (let again = 0; again < tick; again++) world.step();
      }
    } finally {
      observer.close();
    }
    let edits = world.staging.editsToPark(enemyId, NO_ATTACKERS);
    for (let calm = 0; calm < LATE_HIT_TICKS && tick < MAX_TICKS; tick++) {
      if (isHurtIn(world.step({}, edits))) return true;
      edits = [];
      calm = world.staging.hasHazard(NO_ATTACKERS) ? 0 : calm + 1;
    }
    return false;
  }
}
