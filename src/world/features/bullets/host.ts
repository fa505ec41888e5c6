// Tells a world's pool of bullets about the world's actors, and lands the hits that the pool's bullets make.
import { hypot, toSeconds } from '../../../core/index.js';
import type { BulletQueries } from '../../../game/internal.js';
import type { Level, Point } from '../../../level/index.js';
import { valueOnCurve } from '../../definitions/bullet-path.js';
import { type ActorState, brainFlicks, type WorldState } from '../../state/state.js';
import { landHit } from '../../systems/damage.js';
import { frontOf, middleOfActor } from '../../systems/shapes.js';
import { chosenHero } from '../../systems/targets.js';
import { bulletSourceOf, nearestTarget, shooterOf } from './actors.js';
import { type BulletContact, ContactFinder } from './contacts.js';
import { type Emitter, startAlong } from './emitter.js';
import { findPlatformStops, type PlatformStops } from './platforms.js';
import { type BulletHost, BulletPool, type SpentBullets } from './pool.js';
import { WorldBulletQueries } from './queries.js';
import { type BulletSource, STRIDE, Volley } from './volley.js';

declare module '../../state/state.js' {
  interface WorldState {
    /** A world has a pool only if one of its scene's kinds has a pattern. */
    readonly bullets: WorldBullets | undefined;
  }
}

export class WorldBullets implements BulletHost {
  readonly pool: BulletPool = new BulletPool(this);
  readonly queries: BulletQueries;
  private readonly finder: ContactFinder;
  /** The contacts of this tick. None lands until the pool is up to date, because a hit can run code that changes the pool. */
  private contacts: BulletContact[] | undefined = undefined;

  constructor(private readonly world: WorldState) {
    this.finder = new ContactFinder(world);
    this.queries = new WorldBulletQueries(world, this.pool, this.finder);
  }

  get level(): Level {
    return this.world.level;
  }

  get tick(): number {
    const { tick, isStepping } = this.world;
    return isStepping ? tick : tick + 1;
  }

  step(flicks: number): void {
    this.pool.step(flicks);
    const { contacts } = this;
    if (!contacts) return;
    this.contacts = undefined;
    contacts.sort((a, b) => a.volley.firedAt - b.volley.firedAt + a.age - b.age);
    for (const contact of contacts) this.land(contact);
  }

  middleOf({ shooter }: BulletSource): Point {
    return middleOfActor(this.world.actor(shooter) as ActorState);
  }

  aheadOf({ shooter }: BulletSource): Point {
    return frontOf(this.world.actor(shooter) as ActorState);
  }

  /** An emitter stops when its shooter dies, or has become a kind that has no such pattern. */
  timeOf({ source, name }: Emitter, flicks: number): number | undefined {
    const shooter = this.world.actor(source.shooter);
    const isFiring = shooter?.isAlive() && Object.hasOwn(shooter.stats.patterns, name as string);
    return shooter && isFiring ? brainFlicks(shooter, flicks) : undefined;
  }

  /** The target is the shooter's hero. If that is on the bullets' own team, or the shooter is gone, it is the nearest enemy. */
  targetOf(source: BulletSource, x: number, y: number): Point | undefined {
    const { world } = this;
    const { team } = source;
    const actor = shooterOf(world, source);
    const hero = actor && (world.heroCount === 1 ? world.hero : chosenHero(actor));
    if (hero && hero.team !== team) return middleOfActor(hero);
    const nearest = nearestTarget(world.actorList.targetsOf(team), { x, y });
    return nearest && middleOfActor(nearest);
  }

  draw({ shooter }: BulletSource): number {
    return (this.world.actor(shooter)?.brain ?? this.world).random.between(0, 1);
  }

  findHits(volleys: readonly Volley[], from: number, until: number): SpentBullets | undefined {
    const touches = this.world.outcome ? undefined : this.finder.find(volleys, from, until);
    const stops = findPlatformStops(this.level, volleys, from, until);
    if (!touches && !stops) return undefined;
    const found = contactsBefore(stops, touches);
    this.contacts = this.contacts ? this.contacts.concat(found) : found;
    const spent = new Map<Volley, Set<number>>();
    if (stops) for (const [volley, ages] of stops) spent.set(volley, new Set(ages.keys()));
    for (const { volley, index } of found) spent.set(volley, (spent.get(volley) ?? new Set<number>()).add(index));
    return spent;
  }

  private land({ volley, index, victim, hurtbox, age }: BulletContact): void {
    const { world, pool } = this;
    const { bullet, source, starts } = volley;
    const { path } = bullet;
    const { damage = 1, force, poise, tags } = bullet.data;
    const [startX, startY] = starts.subarray(index * STRIDE + 2);
    path.orient(age);
    const sign = valueOnCurve(path.speed, toSeconds(age)) < 0 ? -1 : 1;
    const x = sign * (startX * path.headingX - startY * path.headingY * source.mirror);
    const y = sign * (startX * path.headingY * source.mirror + startY * path.headingX);
    const direction = { x: x / hypot(x, y), y: y / hypot(x, y) };
    const { attack } = source;
    const attacker = shooterOf(world, source);
    const result = landHit(victim, {
      attack,
      damage,
      force,
      poise,
      tags,
      attacker,
      direction,
      isRanged: true,
      hurtbox,
    });
    if (result !== 'reflected' || pool.roomFor(1) === 0) return;
    const at = volley.positionOf(index, age);
    const reflector = bulletSourceOf(victim, attack, 1);
    pool.noteFiring(reflector);
    pool.add(new Volley(bullet.reflected, reflector, pool.clock, at.x, at.y, startAlong(-x, -y), 0, world.level));
  }
}

/** Leaves out the contacts of the bullets that a platform has stopped first. */
function contactsBefore(stops: PlatformStops | undefined, contacts: BulletContact[] = []): BulletContact[] {
  return stops
    ? contacts.filter(({ volley, index, age }) => age < (stops.get(volley)?.get(index) ?? Infinity))
    : contacts;
}
