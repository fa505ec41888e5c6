// Answers the lab's questions about a world's bullets. The lab asks on every tick of a search, so the newest volleys come
// first, and no answer goes through every bullet.
import type { BulletOwner, BulletQueries } from '../../../game/internal.js';
import { wholeOf } from '../../state/relations.js';
import type { WorldState } from '../../state/state.js';
import { passesAttackFilter } from '../../systems/damage.js';
import { shooterOf } from './actors.js';
import type { ContactFinder } from './contacts.js';
import { lookOfVolley } from './keys.js';
import type { BulletPool } from './pool.js';
import type { BulletSource, Volley } from './volley.js';

export class WorldBulletQueries implements BulletQueries {
  constructor(
    private readonly world: WorldState,
    private readonly pool: BulletPool,
    private readonly finder: ContactFinder,
  ) {}

  get volleys(): number {
    return this.pool.volleys.length;
  }

  get homing(): number {
    const { volleys, clock, isHoming } = this.pool;
    let count = 0;
    if (isHoming)
      for (const { size, firedAt, bullet } of volleys) if (clock - firedAt < bullet.homingFor) count += size;
    return count;
  }

  isAnyFlying(owner: BulletOwner): boolean {
    const { volleys, emitters } = this.pool;
    for (let i = volleys.length - 1; i >= 0; i--)
      if (this.comesOf(volleys[i].source, owner) && this.isFlying(volleys[i])) return true;
    for (const { source } of emitters)
      if ((source.isSplit || source.firedBy !== 0) && this.comesOf(source, owner)) return true;
    return false;
  }

  hasJustFired(owner: BulletOwner): boolean {
    for (let firing = this.pool.lastFiring; firing && firing.tick >= this.world.tick; firing = firing.earlier)
      if (this.isOwnedBy(firing.source, owner)) return true;
    return false;
  }

  hasHazard(): boolean {
    const { volleys, emitters } = this.pool;
    for (let i = volleys.length - 1; i >= 0; i--)
      if (this.canHurtHero(volleys[i].source) && this.isFlying(volleys[i])) return true;
    for (const { source } of emitters) if (this.canHurtHero(source)) return true;
    return false;
  }

  hasGrazed(id: number, margin: number): boolean {
    const { world, pool } = this;
    const actor = world.actor(id);
    const from = pool.clock - world.tickFlicks;
    return actor !== undefined && this.finder.comesNear(actor, margin, pool.volleys, from, pool.clock);
  }

  hostileAttacks(): string[] {
    const { volleys } = this.pool;
    const attacks: string[] = [];
    for (let i = volleys.length - 1; i >= 0; i--) {
      const { source } = volleys[i];
      if (this.isOwnedBy(source, 'hostile') && !attacks.includes(source.attack) && this.isFlying(volleys[i]))
        attacks.push(source.attack);
    }
    return attacks;
  }

  look(): number {
    const { volleys, clock } = this.pool;
    let hash = 0;
    // A player cannot see the order of the volleys, so their hashes are summed.
    for (const volley of volleys)
      if (this.isFlying(volley)) hash = (hash + lookOfVolley(volley, clock - volley.firedAt)) | 0;
    return hash;
  }

  removeFired(): void {
    this.pool.removeFired();
  }

  private isOwnedBy({ shooter, team }: BulletSource, owner: BulletOwner): boolean {
    if (typeof owner !== 'number') return (team === this.world.hero.team) === (owner === 'friendly');
    return this.isOrIsPartOf(shooter, owner);
  }

  /** Whether some bullets are an owner's own, or those of one of its projectiles. */
  private comesOf(source: BulletSource, owner: BulletOwner): boolean {
    return this.isOwnedBy(source, owner) || (typeof owner === 'number' && this.isOrIsPartOf(source.firedBy, owner));
  }

  private isOrIsPartOf(id: number, owner: number): boolean {
    const actor = this.world.actor(id);
    return id === owner || (actor !== undefined && wholeOf(actor).id === owner);
  }

  private canHurtHero(source: BulletSource): boolean {
    const { world } = this;
    return this.isOwnedBy(source, 'hostile') && passesAttackFilter(world, source.attack, shooterOf(world, source));
  }

  private isFlying(volley: Volley): boolean {
    return volley.hasAnyFlying(this.pool.clock - volley.firedAt, this.world.level);
  }
}
