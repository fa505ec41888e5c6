// The ways in which the lab rearranges a world, to study one thing in it.
import { distanceBetween } from '../body/index.js';
import type { Stored } from '../core/index.js';
import type { Edit, SavedActor, SavedState, StagedPositions, Staging } from '../game/internal.js';
import type { Point } from '../level/index.js';
import type { LiveActor } from './actors/live-actor.js';
import { findPositions, raised } from './arena.js';
import type { Simulation } from './simulation.js';
import { isInPlay } from './step/spotlight.js';
import { removeExpired } from './step/tick.js';
import { withDefaults } from './stored/actor-store.js';
import { changed } from './surroundings.js';

const UNKILLABLE = 1e15;

export class WorldStaging implements Staging {
  constructor(private readonly world: Simulation) {}

  get timeScale(): number {
    return this.world.timeScale;
  }

  countCreated(): number {
    const { roster, physics } = this.world;
    return roster.nextId + (physics?.view().filter(({ piece }) => !piece).length ?? 0);
  }

  isHeroStriking(): boolean {
    return this.world.hero.strikes.length > 0;
  }

  isAlive(id: number): boolean {
    return this.world.actor(id)?.isAlive() ?? false;
  }

  leaveHeroAlone(): void {
    for (const other of this.world.actors.slice(1)) other.remove();
    removeExpired(this.world);
  }

  clearOutcome(): void {
    this.world.outcome = undefined;
  }

  findOrSpawn(kind: string): number | undefined {
    const { world } = this;
    const placed = world.actors.find((actor) => actor.kind === kind);
    const spot = world.actors.findLast((actor) => !actor.projectile && world.fits(kind, actor));
    return (placed ?? (spot && world.spawn(kind, { x: spot.x, y: spot.y })))?.id;
  }

  isolate(enemyId: number, muted: readonly string[] = []): void {
    const { world } = this;
    const enemy = this.enemy(enemyId);
    enemy.ride();
    for (const actor of world.actors) if (actor !== world.hero && actor !== enemy) actor.remove();
    removeExpired(world);
    world.surroundings = changed(world.surroundings, { spotlight: { actor: enemyId, muted } });
  }

  findPositions(enemyId: number, distance: number, isCornered: boolean): StagedPositions | undefined {
    return findPositions(this.enemy(enemyId), distance, isCornered);
  }

  position(enemyId: number, { hero: from, enemy: spot }: StagedPositions): void {
    const { hero, isTopDown } = this.world;
    const enemy = this.enemy(enemyId);
    const to = raised(enemy, spot);
    enemy.teleport(to.x, to.y);
    enemy.facing = from.x < spot.x ? -1 : 1;
    hero.move(0, 0);
    hero.teleport(from.x, from.y);
    Object.assign(hero, {
      life: hero.maxHealth,
      invulnerableFor: 0,
      staggeredFor: 0,
      push: 0,
      dodging: false,
      side: -enemy.facing,
    });
    if (hero.extras) Object.assign(hero.extras, { statuses: [], pushY: 0 });
    if (!isTopDown) return;
    const length = distanceBetween(from, spot);
    enemy.needExtras().heading = Object.freeze({ x: (from.x - spot.x) / length, y: (from.y - spot.y) / length });
  }

  moveHeroIfSafe(spot: Point): void {
    const { world } = this;
    const { hero, level } = world;
    const isInside = spot.x > 0 && spot.x < level.width;
    const hasGround = world.isTopDown || hero.floorBelow(spot) < level.height;
    if (isInside && hasGround && world.fits(hero.kind, spot)) hero.teleport(spot.x, spot.y);
  }

  makeHeroUnkillable(): void {
    this.world.hero.life = UNKILLABLE;
  }

  makeHeroDodge(): void {
    this.world.hero.dodging = true;
  }

  hurt(enemyId: number, blow: Parameters<Staging['hurt']>[1]): void {
    this.enemy(enemyId).hurt({ ...blow, by: this.world.hero });
  }

  hasHazard(attackers: ReadonlySet<string>): boolean {
    const { world } = this;
    for (const actor of world.actors) {
      const { spec, team, origin, extras, brain } = actor;
      if (team === world.hero.team || origin.shooter === 0 || !actor.isAlive()) continue;
      if (!isInPlay(world, origin.touch, actor)) continue;
      if (spec.isProjectile ? !extras?.stuck || (brain && !brain.done) : !attackers.has(spec.name)) return true;
    }
    return false;
  }

  editsToPark(enemyId: number, attackers: ReadonlySet<string>): Edit[] {
    const isParked = ({ id, kind, origin }: LiveActor): boolean =>
      id === enemyId || (origin.shooter !== 0 && attackers.has(kind));
    return this.world.actors.filter(isParked).map(({ id }) => ({ park: id }));
  }

  savedState(): SavedState {
    const { state } = this.world.save() as unknown as { state: { memory: unknown; actors: Stored[] } };
    return { ...state, actors: state.actors.map(withDefaults) as unknown as SavedActor[] };
  }

  private enemy(id: number): LiveActor {
    return this.world.actor(id) as LiveActor;
  }
}
