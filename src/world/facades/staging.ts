// The ways in which the lab rearranges a world, to study one thing in it.

import { distanceBetween } from '../../body/index.js';
import type { BulletQueries, SavedState, StagedPositions, Staging, Threat } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { floorBelow } from '../../level/internal.js';
import { ride } from '../features/riding.js';
import { cure } from '../features/statuses.js';
import { type ActorState, changeSurroundings, type WorldState } from '../state/state.js';
import { saveState, withAllActorKeys } from '../storage/save.js';
import { hurt, isHarmful } from '../systems/combat.js';
import { passesAttackFilter } from '../systems/damage.js';
import { holderOf, releaseVictim } from '../systems/grabs.js';
import { removeOthers } from '../systems/health.js';
import { setVelocity, teleport } from '../systems/motion.js';
import type { Blow, Edit, World } from '../types.js';
import { atSameHeight, findPositions } from './face-off.js';

const UNKILLABLE_HEALTH = 1e15;

export class WorldStaging implements Staging {
  constructor(private readonly world: WorldState & Pick<World, 'fits' | 'spawn'>) {}

  get timeScale(): number {
    return this.world.rawTimeScale;
  }

  get hasPhysics(): boolean {
    return this.world.physics !== undefined;
  }

  get bullets(): BulletQueries | undefined {
    return this.world.bullets?.queries;
  }

  countCreated(): number {
    const { actorList, physics } = this.world;
    return actorList.nextId + (physics?.view().filter(({ piece }) => !piece).length ?? 0);
  }

  isHeroStriking(): boolean {
    return this.world.hero.openHitboxes.length > 0 || (this.bullets?.hasJustFired(this.world.hero.id) ?? false);
  }

  isAlive(id: number): boolean {
    return this.world.actor(id)?.isAlive() ?? false;
  }

  leaveHeroAlone(): void {
    removeOthers(this.world);
    this.world.bullets?.pool.clear();
  }

  clearOutcome(): void {
    this.world.outcome = undefined;
  }

  findOrSpawn(kind: string): number | undefined {
    const { world } = this;
    const placed = world.actors.find((actor) => actor.kind === kind);
    const spot = world.actors.findLast((actor) => !actor.spec.isProjectile && world.fits(kind, actor));
    return (placed ?? (spot && world.spawn(kind, { x: spot.x, y: spot.y })))?.id;
  }

  isolate(enemyId: number, muted: readonly string[] = []): void {
    const enemy = this.enemy(enemyId);
    ride(enemy);
    removeOthers(this.world, enemy);
    this.world.bullets?.pool.removeFired();
    changeSurroundings(this.world, { attackFilter: { actor: enemyId, muted } });
  }

  findPositions(enemyId: number, distance: number, isCornered: boolean): StagedPositions | undefined {
    return findPositions(this.enemy(enemyId), distance, isCornered);
  }

  position(enemyId: number, { hero: from, enemy: spot }: StagedPositions): void {
    const { hero, motion } = this.world;
    const enemy = this.enemy(enemyId);
    const to = atSameHeight(enemy, spot);
    teleport(enemy, to.x, to.y);
    enemy.rawFacing = from.x < spot.x ? -1 : 1;
    setVelocity(hero, 0, 0);
    teleport(hero, from.x, from.y);
    hero.rawFacing = from.x < spot.x ? 1 : -1;
    hero.rawHealth = hero.maxHealth;
    hero.invulnerableFor = hero.staggeredFor = hero.knockbackX = 0;
    hero.dodging = false;
    if (hero.extras) hero.extras.knockbackY = 0;
    cure(hero, () => true);
    if (motion.hasGravity) return;
    const length = distanceBetween(from, spot);
    enemy.ensureExtras().setHeading((from.x - spot.x) / length, (from.y - spot.y) / length);
  }

  noteHero(): () => void {
    const { spec, brain, openHitboxes, rawGravityScale, rawTimeScale, thinking, extras } = this.world.hero;
    const [brainState, combat] = [brain?.snapshot(), extras?.combat];
    return () => {
      const { hero } = this.world;
      if (hero.spec !== spec) return;
      const holder = holderOf(hero);
      if (holder) releaseVictim(holder);
      if (brainState) hero.brain?.rewind(brainState);
      Object.assign(hero, { openHitboxes, rawGravityScale, rawTimeScale });
      if (hero.extras) Object.assign(hero.extras, { thinking, combat });
    };
  }

  moveHeroIfSafe(spot: Point): void {
    const { hero, level, motion } = this.world;
    const isInside = spot.x > 0 && spot.x < level.width;
    const hasGround = !motion.hasGravity || floorBelow(level, spot.x, spot.y) < level.height;
    if (isInside && hasGround && this.world.fits(hero.kind, spot)) teleport(hero, spot.x, spot.y);
  }

  makeHeroUnkillable(): void {
    this.world.hero.rawHealth = UNKILLABLE_HEALTH;
  }

  makeHeroDodge(): void {
    this.world.hero.dodging = true;
  }

  makeHeroVulnerable(): void {
    const { hero } = this.world;
    hero.dodging = false;
    hero.invulnerableFor = 0;
  }

  threatOf(id: number): Threat {
    const actor = this.world.actor(id);
    const harmful = actor && isHarmful(actor) ? actor : undefined;
    return {
      hasOpenHitbox: (harmful?.openHitboxes.length ?? 0) > 0,
      hasHarmfulBody: (harmful?.stats.contactDamage ?? 0) > 0,
      fired: this.world.actors.filter(({ origin }) => origin.shooter === id).map((each) => each.id),
    };
  }

  hurt(enemyId: number, { attack, ...load }: Omit<Blow, 'by'>): void {
    hurt(this.enemy(enemyId), attack, load, this.world.hero);
  }

  hasHazard(attackers: ReadonlySet<string>): boolean {
    const { world } = this;
    for (const actor of world.actors) {
      const { spec, team, origin, extras, brain } = actor;
      if (team === world.hero.team || origin.shooter === 0 || !actor.isAlive()) continue;
      if (!passesAttackFilter(world, origin.contactAttack, actor)) continue;
      if (spec.isProjectile ? !extras?.stuck || (brain && !brain.done) : !attackers.has(spec.name)) return true;
    }
    return this.bullets?.hasHazard() ?? false;
  }

  editsToPark(enemyId: number, attackers: ReadonlySet<string>): Edit[] {
    const isParked = ({ id, kind, origin }: ActorState): boolean =>
      id === enemyId || (origin.shooter !== 0 && attackers.has(kind));
    return this.world.actors.filter(isParked).map(({ id }) => ({ park: id }));
  }

  savedState(): SavedState {
    return withAllActorKeys(saveState(this.world)) as unknown as SavedState;
  }

  private enemy(id: number): ActorState {
    return this.world.actor(id) as ActorState;
  }
}
