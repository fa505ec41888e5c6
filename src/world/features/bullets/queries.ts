// Answers the lab's questions about a world's bullets. The lab asks on every tick of a search, so the newest volleys come
// first, and no answer goes through every bullet.
import { mix } from '../../../core/index.js';
import type { BulletOwner, BulletQueries } from '../../../game/internal.js';
import { wholeOf } from '../../state/relations.js';
import type { WorldState } from '../../state/state.js';
import { passesAttackFilter } from '../../systems/damage.js';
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
      if (this.isOwnedBy(volleys[i].source, owner) && this.isFlying(volleys[i])) return true;
    for (const { source } of emitters) if (source.isSplit && this.isOwnedBy(source, owner)) return true;
    return false;
  }

  hasJustFired(owner: BulletOwner): boolean {
    const { volleys } = this.pool;
    for (let i = volleys.length - 1; i >= 0 && this.isNew(volleys[i]); i--)
      if (!volleys[i].source.isSplit && this.isOwnedBy(volleys[i].source, owner)) return true;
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

  lookOfNew(): number {
    const { volleys } = this.pool;
    let hash = 0;
    for (let i = volleys.length - 1; i >= 0 && this.isNew(volleys[i]); i--) hash = mix(hash + lookOfVolley(volleys[i]));
    return hash;
  }

  removeFired(): void {
    this.pool.removeFired();
  }

  private isOwnedBy({ shooter, team }: BulletSource, owner: BulletOwner): boolean {
    if (typeof owner !== 'number') return (team === this.world.hero.team) === (owner === 'friendly');
    const actor = this.world.actor(shooter);
    return shooter === owner || (actor !== undefined && wholeOf(actor).id === owner);
  }

  private canHurtHero(source: BulletSource): boolean {
    const { world } = this;
    return this.isOwnedBy(source, 'hostile') && passesAttackFilter(world, source.attack, world.actor(source.shooter));
  }

  private isFlying(volley: Volley): boolean {
    return volley.hasAnyFlying(this.pool.clock - volley.firedAt, this.world.level);
  }

  private isNew({ firedAt }: Volley): boolean {
    return this.pool.clock - firedAt <= this.world.tickFlicks;
  }
}
