// The ways in which the lab rearranges a world, to study one thing in it.

import { distanceBetween } from '../../body/index.js';
import type {
  BulletQueries,
  GuardState,
  LiveGameActor,
  Rect,
  SavedState,
  StagedPositions,
  Staging,
  Threat,
} from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { floorBelow, hazardTouching } from '../../level/internal.js';
import { ride } from '../features/riding.js';
import { cure } from '../features/statuses.js';
import { ownerOf, wholeOf, withParts } from '../state/relations.js';
import { type ActorState, changeCombat, changeSurroundings, combatOf, type WorldState } from '../state/state.js';
import { saveState, withAllActorKeys } from '../storage/save.js';
import { isHarmful } from '../systems/combat.js';
import { landHit, passesAttackFilter } from '../systems/damage.js';
import { activeDefences, setDefenceRaised } from '../systems/defences.js';
import { freeFromGrab } from '../systems/grabs.js';
import { removeOthers } from '../systems/health.js';
import { boxAround, setVelocity, teleport } from '../systems/motion.js';
import { followOwner } from '../systems/parts.js';
import type { Blow, Edit, World } from '../types.js';
import { atSameHeight, findPositions } from './face-off.js';
import { warningsOf } from './shape-views.js';
import { weakSpotOf } from './weak-spot.js';

const UNKILLABLE_HEALTH = 1e15;

export class WorldStaging implements Staging {
  constructor(
    private readonly world: WorldState & Pick<World, 'fits' | 'spawn'>,
    private readonly heroIndex = 0,
  ) {}

  forHero(index: number): Staging {
    return new WorldStaging(this.world, index);
  }

  suspendOtherHeroes(): void {
    for (const other of this.world.heroes) {
      if (other === this.hero) continue;
      other.dodging = true;
      other.ensureExtras().thinking = false;
    }
  }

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
    return this.hero.openHitboxes.length > 0 || (this.bullets?.hasJustFired(this.hero.id) ?? false);
  }

  isAlive(id: number): boolean {
    return this.world.actor(id)?.isAlive() ?? false;
  }

  withParts(id: number): readonly LiveGameActor[] {
    const actor = this.world.actor(id);
    const all = actor ? withParts(actor) : [];
    return (all.length > 1
      ? all.filter((each) => each === actor || each.isAlive())
      : all) as unknown as LiveGameActor[];
  }

  weakSpotOf(id: number): Point | undefined {
    return weakSpotOf(this.enemy(id), this.hero);
  }

  warningsOf(id: number): readonly Rect[] {
    return warningsOf(this.enemy(id));
  }

  guardOf(id: number): GuardState {
    const actor = this.enemy(id);
    const defences = activeDefences(actor);
    return {
      defences: defences.map(({ name }) => name),
      hasSuperArmour: defences.some(({ superArmour }) => superArmour),
      hasPoise: actor.stats.poise !== undefined,
      isStaggered: actor.staggered,
      isInHitStop: combatOf(actor).hitStopFor > 0,
    };
  }

  get heroDefences(): readonly string[] {
    return this.hero.stats.defences.map(({ name }) => name);
  }

  setHeroDefence(name: string, isRaised: boolean): void {
    setDefenceRaised(this.hero, name, isRaised);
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
    const placed = world.actors.find((actor) => actor.kind === kind && !ownerOf(actor));
    const spot = world.actors.findLast(
      (actor) => !actor.spec.isProjectile && !ownerOf(actor) && world.fits(kind, actor),
    );
    return (placed ?? (spot && world.spawn(kind, { x: spot.x, y: spot.y })))?.id;
  }

  isolate(enemyId: number, muted: readonly string[] = []): void {
    const enemy = wholeOf(this.enemy(enemyId));
    ride(enemy);
    removeOthers(this.world, enemy);
    this.world.bullets?.pool.removeFired();
    changeSurroundings(this.world, { attackFilter: { actor: enemy.id, muted } });
  }

  findPositions(enemyId: number, distance: number, isCornered: boolean): StagedPositions | undefined {
    return findPositions(wholeOf(this.enemy(enemyId)), this.hero, distance, isCornered);
  }

  position(enemyId: number, { hero: from, enemy: spot }: StagedPositions): void {
    const { hero, world } = this;
    const enemy = wholeOf(this.enemy(enemyId));
    const parts = withParts(enemy).slice(1);
    const to = atSameHeight(enemy, spot);
    for (const part of parts)
      if (combatOf(part).detached) teleport(part, part.x + to.x - enemy.x, part.y + to.y - enemy.y);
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
    clearEffectsOfHits(hero);
    if (!world.motion.hasGravity) {
      const length = distanceBetween(from, spot);
      enemy.ensureExtras().setHeading((from.x - spot.x) / length, (from.y - spot.y) / length);
    }
    parts.forEach(followOwner);
  }

  noteHero(): () => void {
    const { spec, brain, openHitboxes, rawGravityScale, rawTimeScale, thinking, extras } = this.hero;
    const [brainState, combat] = [brain?.snapshot(), extras?.combat];
    return () => {
      const { hero } = this;
      if (hero.spec !== spec) return;
      freeFromGrab(hero);
      if (brainState) hero.brain?.rewind(brainState);
      Object.assign(hero, { openHitboxes, rawGravityScale, rawTimeScale });
      if (hero.extras) Object.assign(hero.extras, { thinking, combat });
    };
  }

  moveHeroIfSafe(spot: Point): void {
    const { hero } = this;
    const { level, motion } = this.world;
    const isInside = spot.x > 0 && spot.x < level.width;
    const landing = motion.hasGravity ? { x: spot.x, y: floorBelow(level, spot.x, spot.y) } : spot;
    const hasGround = !motion.hasGravity || landing.y < level.height;
    const isInHazard = hazardTouching(level, boxAround(motion, landing, hero), hero.team) !== undefined;
    if (isInside && hasGround && !isInHazard && this.world.fits(hero.kind, spot)) teleport(hero, spot.x, spot.y);
  }

  makeHeroUnkillable(): void {
    this.hero.rawHealth = UNKILLABLE_HEALTH;
  }

  makeHeroDodge(): void {
    this.hero.dodging = true;
  }

  makeHeroVulnerable(): void {
    const { hero } = this;
    hero.dodging = false;
    hero.invulnerableFor = 0;
  }

  threatOf(id: number): Threat {
    const actor = this.world.actor(id);
    const harmful = actor && isHarmful(actor) ? actor : undefined;
    return {
      hasOpenHitbox: (harmful?.openHitboxes.length ?? 0) > 0,
      hasHarmfulBody: (harmful?.stats.contactDamage ?? 0) > 0,
      fired: this.world.actors.filter((each) => each.origin.shooter === id && !ownerOf(each)).map((each) => each.id),
    };
  }

  hurt(enemyId: number, blow: Omit<Blow, 'by'>): void {
    landHit(this.enemy(enemyId), { ...blow, attacker: this.hero, isRanged: true, ignoresDefences: true });
  }

  hasHazard(attackers: ReadonlySet<string>): boolean {
    const { world } = this;
    for (const actor of world.actors) {
      const { spec, team, origin, extras, brain } = actor;
      if (team === this.hero.team || origin.shooter === 0 || !actor.isAlive() || ownerOf(actor)) continue;
      if (!passesAttackFilter(world, origin.contactAttack, actor)) continue;
      if (spec.isProjectile ? !extras?.stuck || (brain && !brain.done) : !attackers.has(spec.name)) return true;
    }
    return this.bullets?.hasHazard() ?? false;
  }

  editsToPark(enemyId: number, attackers: ReadonlySet<string>): Edit[] {
    const isParked = ({ id, kind, origin }: ActorState): boolean =>
      id === enemyId || (origin.shooter !== 0 && attackers.has(kind));
    return this.world.actors.filter((actor) => isParked(wholeOf(actor))).map(({ id }) => ({ park: id }));
  }

  savedState(): SavedState {
    return withAllActorKeys(saveState(this.world)) as unknown as SavedState;
  }

  private get hero(): ActorState {
    return this.world.actors[this.heroIndex];
  }

  private enemy(id: number): ActorState {
    return this.world.actor(id) as ActorState;
  }
}

/** Frees a hero from any grab and hit-stop, restores his poise, and lets whatever he has just blocked hit him again. */
function clearEffectsOfHits(hero: ActorState): void {
  if (!hero.extras?.combat) return;
  freeFromGrab(hero);
  changeCombat(hero, { heldBy: 0, hitStopFor: 0, poiseLost: 0, poiseLostAt: 0, respites: [] });
}
