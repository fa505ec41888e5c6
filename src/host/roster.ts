// The list of a host's foes and heroes. It pairs each actor of the world with its sprite, from when the actor comes until it
// goes, and passes what happens in the world on to the game's callbacks.
import type { SoundOptions } from '../body/index.js';
import type { Brain } from '../brain/index.js';
import { inArgument, mapValues, refuse } from '../core/index.js';
import { checkedPoint } from '../game/internal.js';
import type { Point } from '../level/index.js';
import { tileNames } from '../level/internal.js';
import type { Effect, Input } from '../world/index.js';
import {
  type ActorState,
  DEFENCE_RESULTS,
  expireIn,
  type HostedActor,
  type HostedWorldHost,
  type PuppetAnswer,
  type PuppetHit,
  tokensOf,
} from '../world/internal.js';
import { type FoeOwner, HostedFoe } from './foe.js';
import { pointInTiles } from './pixels.js';
import type { Puppet } from './puppet.js';
import { deferringErrors, type Sprite, velocityOfSprite } from './state.js';

const NO_DIRECTION = Object.freeze({ x: 0, y: 0 });

/** The sprite that the next actor to join the world will get. */
interface NextSprite {
  readonly sprite: Sprite;
  readonly isFitted: boolean;
  /** Whether the game has added it. The foe then starts with the velocity that the sprite has. */
  readonly isFromGame: boolean;
}

/** A host with its list of foes and heroes. */
export interface ListedHost extends FoeOwner {
  readonly roster: Roster;
}

export class Roster implements HostedWorldHost {
  puppets: readonly Puppet[] = [];
  readonly brains = new Set<Brain>();
  next: NextSprite | undefined = undefined;
  hasStopped = false;
  /** How many foes have been released since expired actors were last taken out of the world. */
  releasedCount = 0;
  input: Input = {};
  lastInput: Input = {};
  private readonly byId = new Map<number, HostedFoe>();
  private readonly bySprite = new Map<Sprite, HostedFoe>();
  private cachedAll: readonly HostedFoe[] | undefined = undefined;
  /** The creatures that have died, of which the game has not yet been told. */
  private dying: HostedFoe[] = [];
  private nobody: HostedFoe | undefined = undefined;

  constructor(private readonly host: FoeOwner) {}

  /** A list that has been given out never changes, so a loop over it can add and release foes. */
  get all(): readonly HostedFoe[] {
    // An `onFire` for a part may add a foe, which then has a higher id than the part but is enlisted before it.
    this.cachedAll ??= [...this.byId.values()].sort((a, b) => a.id - b.id);
    return this.cachedAll;
  }

  get count(): number {
    return this.byId.size;
  }

  foeOf(actor: Pick<ActorState, 'id'> | undefined): HostedFoe | undefined {
    return actor && this.byId.get(actor.id);
  }

  foeOn(sprite: Sprite): HostedFoe | undefined {
    return this.bySprite.get(sprite);
  }

  // Coming and going

  /** Throws unless a sprite can become a foe. A projectile that still has the sprite is released. */
  claim(sprite: Sprite, kind: string, place: string): void {
    this.host.engine.checkSprite?.(sprite, place, kind);
    if (sprite === undefined || sprite === null) inArgument.wrong(sprite, place, 'a sprite');
    if (this.puppets.some((puppet) => puppet.sprite === sprite)) refuse('argument', place, 'it is the hero.');
    const owner = this.foeOn(sprite);
    // Games put projectiles back in their pools, or reuse the oldest, without calling `release`.
    if (owner?.body.projectile) this.release(owner);
    else if (owner) refuse('argument', place, `it is already a ${owner.kind}. Call release() on that first.`);
  }

  enlist(actor: HostedActor, sprite: Sprite, isFitted: boolean, shooter: HostedFoe | undefined): HostedFoe {
    const { host } = this;
    const foe = new HostedFoe(host, actor, sprite, isFitted, shooter);
    actor.foe = foe;
    this.byId.set(foe.id, foe);
    this.bySprite.set(sprite, foe);
    this.cachedAll = undefined;
    this.listBrain(foe);
    deferringErrors(host, () => {
      foe.detach = host.engine.attach?.(foe);
      foe.write();
    });
    return foe;
  }

  /** Lets go of a foe and its parts. Their actors leave the world before its next tick. */
  release(foe: HostedFoe): void {
    if (foe.isReleased) return;
    const { body } = foe;
    const parts = Object.values(body.extras?.combat?.parts ?? {}).flatMap((id) => this.byId.get(id) ?? []);
    body.isReleased = true;
    this.byId.delete(foe.id);
    this.bySprite.delete(foe.sprite);
    this.cachedAll = undefined;
    this.listBrain(foe);
    deferringErrors(this.host, () => body.brain?.stop());
    this.expireLater(body);
    foe.reportLoops();
    deferringErrors(this.host, () => foe.detach?.());
    for (const part of parts) this.dispose(part);
  }

  /** Releases the foes whose sprites are destroyed, and keeps out of the world those whose sprites are switched off. */
  followSprites(): void {
    const { engine, world } = this.host;
    for (const foe of this.all) if (engine.isDestroyed?.(foe.sprite)) this.release(foe);
    const changed = this.all.filter((foe) => foe.isInFight !== (foe.tokensWhileOut === undefined));
    if (changed.length === 0) return;
    const tokens = tokensOf(world);
    const returning = changed.flatMap(({ body, tokensWhileOut }) => (tokensWhileOut ? [{ body, tokensWhileOut }] : []));
    for (const foe of changed) foe.tokensWhileOut = foe.tokensWhileOut ? undefined : (tokens.get(foe.id) ?? []);
    const staying = world.actors.filter((actor) => !this.foeOf(actor)?.tokensWhileOut);
    world.actorList.replaceAll([...staying, ...returning.map(({ body }) => body)].sort((a, b) => a.id - b.id));
    for (const { body, tokensWhileOut } of returning) for (const token of tokensWhileOut) body.takeToken(token);
  }

  /** Asks the game what the player holds in this step. */
  readInput(): void {
    const { options, walls, place } = this.host;
    if (!options.input) return;
    const { pointer, ...controls } = inArgument.record(options.input(), `${place} › input`);
    const input: Record<string, boolean | Point> = mapValues(controls, Boolean);
    if (pointer)
      input.pointer = pointInTiles(walls.layout, checkedPoint(pointer, inArgument, `${place} › input.pointer`));
    this.lastInput = this.input;
    this.input = input;
  }

  /** This waits until a creature's brain has heard of the hit, and its `die` rule has had the chance to revive it. */
  reportDeaths(): void {
    for (const foe of this.dying.splice(0))
      if (foe.health === 0 && !foe.isReleased) deferringErrors(this.host, () => this.host.options.onDeath?.(foe));
  }

  /** Releases a foe that the game did not release itself, and has the game dispose of its sprite. */
  private dispose(foe: HostedFoe): void {
    const { engine, options } = this.host;
    this.release(foe);
    if (engine.isDestroyed?.(foe.sprite)) return;
    deferringErrors(this.host, () => (options.onSpent ? options.onSpent(foe) : engine.destroySprite(foe.sprite)));
  }

  /** Taking actors out of the world goes through all of them, so a crowd that is released one by one is taken out in bulk. */
  private expireLater(actor: HostedActor): void {
    const { actorList, isInTick } = this.host.world;
    const wasDue = actorList.mayHaveExpired;
    expireIn(actor, 0);
    this.releasedCount++;
    actorList.mayHaveExpired = wasDue || isInTick || this.releasedCount > this.count;
  }

  private listBrain(foe: HostedFoe): void {
    if (foe.listedBrain) this.brains.delete(foe.listedBrain);
    foe.listedBrain = foe.isReleased ? undefined : foe.brain;
    if (foe.listedBrain) this.brains.add(foe.listedBrain);
  }

  private spriteToFire(kind: string, shooter: HostedFoe | undefined): Sprite {
    const { engine, options } = this.host;
    const sprite = options.onFire && shooter ? options.onFire(kind, shooter) : engine.createSprite(kind);
    if (sprite !== undefined && sprite !== null) this.claim(sprite, kind, `onFire › the sprite for "${kind}"`);
    return sprite ?? undefined;
  }

  // What the world asks and tells

  get keepsDead(): boolean {
    return !this.host.options.removesDead;
  }

  prepareToFire(shooter: ActorState, kind: string): boolean {
    // Sprites are destroyed as a scene ends, and the last hooks of their brains must not make new ones.
    const sprite = this.hasStopped ? undefined : this.spriteToFire(kind, (shooter as HostedActor).foe as HostedFoe);
    this.next = sprite === undefined ? undefined : { sprite, isFitted: true, isFromGame: false };
    return sprite !== undefined;
  }

  onAdded(state: ActorState): void {
    const actor = state as HostedActor;
    const { host, next } = this;
    // A foe that was released in this step may still become another kind.
    if (actor.id <= host.world.heroCount || actor.isReleased) return;
    const known = this.foeOf(actor);
    if (known) {
      this.listBrain(known);
      known.reportLoops();
      return;
    }
    this.next = undefined;
    const shooter = (host.world.actor(actor.origin.shooter) as HostedActor | undefined)?.foe as HostedFoe | undefined;
    // A part, or an actor from the world's own `spawn`, comes whether or not the game has a sprite for it.
    const sprite =
      next?.sprite ??
      deferringErrors(host, () => this.spriteToFire(actor.kind, shooter ?? this.nobodyFoe())) ??
      host.engine.createSprite(actor.kind);
    const velocity = next?.isFromGame ? velocityOfSprite(host, sprite) : undefined;
    if (velocity) Object.assign(actor, { vx: velocity.x, vy: velocity.y });
    const foe = this.enlist(actor, sprite, next?.isFitted ?? true, shooter);
    // One of the game's callbacks may just have ended the fight, or released the owner of a part.
    if (this.hasStopped || (foe.isPart && shooter?.isReleased)) this.dispose(foe);
  }

  onRemoved(actor: ActorState): void {
    const foe = this.foeOf(actor);
    if (foe?.body !== actor) return;
    if (foe.isInFight) deferringErrors(this.host, () => foe.write());
    this.dispose(foe);
  }

  isInFight(actor: ActorState): boolean {
    const puppet = this.puppets[actor.id - 1];
    // The game may strike for a hero whose own sprite is gone, as with an arrow that is still in flight.
    return puppet !== undefined || (this.foeOf(actor)?.isInFight ?? false);
  }

  healthOf(hero: ActorState): number {
    return deferringErrors(this.host, () => this.puppets[hero.id - 1].health) ?? hero.health;
  }

  offerHit(hero: ActorState, hit: PuppetHit): PuppetAnswer | undefined {
    const { attack, damage, attacker, tags = [], direction = NO_DIRECTION } = hit;
    const { isInFight, sprite } = this.puppets[hero.id - 1];
    if (!isInFight) return undefined;
    return deferringErrors(this.host, () => {
      const by = this.foeOf(attacker) ?? this.nobodyFoe();
      return answerIn(this.host.options.onHit?.({ attack, damage, by, hero: sprite, direction, tags }));
    });
  }

  onEffect({ type, name, actor }: Effect): void {
    const foe = this.byId.get(actor);
    if (foe && type === 'death') this.dying.push(foe);
    if (foe && type === 'visual') deferringErrors(this.host, () => this.host.options.onEffect?.(name, foe));
  }

  onSound(actor: ActorState, name: string, options: SoundOptions): void {
    const foe = this.foeOf(actor);
    if (foe) deferringErrors(this.host, () => this.host.options.onSound?.(name, foe, options));
  }

  onLoopsChanged(actor: ActorState): void {
    this.foeOf(actor)?.reportLoops();
  }

  aroundMove(actor: ActorState, move: () => void, setsVy: boolean): void {
    const foe = this.foeOf(actor);
    if (foe && !this.host.engine.isDestroyed?.(foe.sprite)) foe.aroundMove(move, setsVy);
    else move();
  }

  setTile(column: number, row: number, tile: string): void {
    const { walls, options } = this.host;
    walls.put(row * walls.level.width + column, tileNames(walls.level).indexOf(tile));
    deferringErrors(this.host, () => options.onTile?.(column, row, tile));
  }

  /** A released foe that stands in where no foe is to blame, so that the game's callbacks always get one. */
  private nobodyFoe(): HostedFoe {
    const { world, engine } = this.host;
    if (this.nobody) return this.nobody;
    const sprite = engine.createSprite('nobody');
    engine.destroySprite(sprite);
    this.nobody = new HostedFoe(this.host, world.createNobody(), sprite, true, undefined);
    return this.nobody;
  }
}

/** Reads what `onHit` has returned. Any value that is neither false nor a defence means that the hit has landed. */
function answerIn(returned: unknown): PuppetAnswer | undefined {
  if (returned === false) return undefined;
  const {
    result,
    attackerPoise = 0,
    hitStop = 0,
  } = typeof returned === 'string' ? { result: returned } : Object(returned);
  if (!DEFENCE_RESULTS.includes(result)) return {};
  return {
    result,
    attackerPoise: inArgument.number(attackerPoise, 'onHit › attackerPoise', { min: 0 }),
    hitStop: inArgument.number(hitStop, 'onHit › hitStop', { min: 0, max: 1000 }),
  };
}
