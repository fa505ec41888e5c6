// The public `Host`. Its methods check their arguments, call the part that does the work, and then throw any error that
// the game's code or a brain has raised in the meantime.
import type { Brain } from '../brain/index.js';
import {
  development,
  fixedClock,
  inArgument,
  MAX_STEP_SECONDS,
  type RawConfig,
  refuse,
  streamFor,
} from '../core/index.js';
import { PERSPECTIVES } from '../game/internal.js';
import type { Level } from '../level/index.js';
import type { BulletsView, Kind, Rect } from '../world/index.js';
import {
  boxAround,
  checkedLoad,
  connectBrainTrace,
  deferError,
  fitToKind,
  type HostedActor,
  HostedWorld,
  MAX_HEROES,
  removeExpired,
  spawn,
  spawnStream,
  strikeArea,
  TICKS_PER_SECOND,
  throwDeferredError,
  viewOfBullets,
  withOwnSettings,
} from '../world/internal.js';
import { checkAnimations } from './animations.js';
import type { Engine, FoeOptions, FoesSave, HeroAttack, HitAnswer, Host, HostOptions } from './api.js';
import { type FoeOwner, type HostedFoe, positionOfSprite } from './foe.js';
import { admit, followEdit } from './kinds.js';
import { addSnapshots } from './level-snapshots.js';
import { bulletsInPixels, checkedRect, rectInTiles } from './pixels.js';
import { Puppet } from './puppet.js';
import { Roster } from './roster.js';
import { checkSaveRules, readFoes, type SaveRules, saveFoes } from './saving.js';
import type { Sprite } from './state.js';
import { findHits, followGrid, makeRoomFor, readSprites, takeInWalls, thinkAndMove, tidy } from './stepping.js';
import { Walls } from './walls.js';

const CALLBACKS = ['onHit', 'onSpent', 'onDeath', 'onEffect', 'onSound', 'onLoop', 'onTile'] as const;
/** The game must return a value from these, so they cannot be async. */
const FUNCTIONS = ['onFire', 'healthOf', 'input'] as const;
/** The keys of `FoesOptions`, which every adapter takes. */
export const COMMON_OPTIONS = [
  ...['hero', 'otherHeroes', 'perspective', 'unit', 'bounds', 'terrains', 'seed', 'animations', 'removesDead'],
  ...['renamed', 'version', 'migrate'],
  ...CALLBACKS,
  ...FUNCTIONS,
];
const ENGINE_FUNCTIONS = ['positionOf', 'boxOf', 'moveBy', 'createSprite', 'destroySprite'] as const;

/**
 * Runs foekit's kinds on the sprites of any engine. The game moves its heroes, and foekit moves the foes.
 *
 * @example
 * ```ts
 * import { patroller } from 'foekit/bestiary';
 * import { type Engine, hostFoes } from 'foekit/host';
 *
 * type Sprite = { x: number; y: number; width: number; height: number; health?: number };
 *
 * const sprites = new Set<Sprite>();
 * const engine: Engine<Sprite> = {
 *   positionOf: (sprite) => sprite,
 *   boxOf: ({ x, y, width, height }) => ({ left: x, top: y, width, height }),
 *   moveBy: (sprite, dx, dy) => Object.assign(sprite, { x: sprite.x + dx, y: sprite.y + dy }),
 *   createSprite: () => ({ x: 0, y: 0, width: 8, height: 8 }),
 *   destroySprite: (sprite) => sprites.delete(sprite),
 * };
 * const player = { x: 40, y: 272, width: 24, height: 48, health: 5 };
 * const foes = hostFoes(engine, {
 *   hero: player,
 *   walls: [{ left: 0, top: 320, width: 640, height: 32 }],
 *   onHit: ({ damage }) => (player.health -= damage),
 * });
 * foes.add(patroller, { x: 300, y: 272, width: 32, height: 48 });
 * foes.update(1 / 60);
 * ```
 */
export function hostFoes<Sprite, Hero = Sprite>(
  engine: Engine<Sprite>,
  options: HostOptions<Sprite, Hero>,
): Host<Sprite, Hero> {
  const place = engine?.name ?? 'hostFoes';
  inArgument.record(engine, `${place} › engine`);
  for (const name of ENGINE_FUNCTIONS) inArgument.function(engine[name], `${place} › engine.${name}`);
  inArgument.record(options, place, [...COMMON_OPTIONS, 'tiles', 'walls']);
  for (const name of CALLBACKS)
    if (options[name] !== undefined) inArgument.callback(options[name], `${place} › ${name}`);
  for (const name of FUNCTIONS)
    if (options[name] !== undefined) inArgument.function(options[name], `${place} › ${name}`);
  inArgument.flag(options.removesDead ?? false, `${place} › removesDead`);
  checkAnimations(options.animations, `${place} › animations`);
  // Sprites and brains are only passed through, so the code inside does not need their types.
  const host = new SpriteHost(engine as Engine<unknown>, options as HostOptions<unknown>, place);
  return host as unknown as Host<Sprite, Hero>;
}

export class SpriteHost implements Omit<Host<Sprite>, 'add'>, FoeOwner {
  readonly walls: Walls;
  readonly world: HostedWorld;
  isSilent = false;
  readonly roster = new Roster(this);
  private readonly saveRules: SaveRules;
  private readonly clock = fixedClock({ rate: TICKS_PER_SECOND });
  /** For the `seed` option, how many foes of each kind have been added at each place. */
  private readonly spawnCounts = new Map<string, number>();
  /** For how many seconds the game has run since the last step that `update` took. */
  private sinceLastStep = 0;
  /** How many of the game's calls are under way, one inside another. */
  private depth = 0;
  /** An error from the first half of a step, which waits until the step is over. */
  private errorOfStep: unknown = undefined;

  constructor(
    readonly engine: Engine<Sprite>,
    readonly options: HostOptions<Sprite>,
    readonly place: string,
  ) {
    const perspective = inArgument.oneOf(options.perspective ?? 'side', `${place} › perspective`, PERSPECTIVES);
    const seed = inArgument.number(options.seed ?? 1, `${place} › seed`, { integer: true });
    const others = inArgument.list(options.otherHeroes ?? [], `${place} › otherHeroes`, MAX_HEROES - 1);
    this.saveRules = checkSaveRules(options as unknown as RawConfig, place);
    this.walls = new Walls(options, place, {
      // The first level is made before there is a world.
      beforeChange: () => this.world?.bullets?.pool.forgetWalls(),
      onNewLevel: (level) => {
        addSnapshots(level);
        this.world?.useLevel(level);
      },
    });
    const { level } = this.walls;
    this.world = new HostedWorld({ perspective, seed, level, heroCount: 1 + others.length }, this.roster);
    this.world.addPuppets();
    this.roster.puppets = this.world.heroes.map((hero) => new Puppet(this, hero as HostedActor));
    this.hero = options.hero;
    this.otherHeroes = others;
    development()?.follow(this, (reloaders) => followEdit(this, reloaders));
  }

  get all(): readonly HostedFoe[] {
    return this.roster.all;
  }

  get brains(): ReadonlySet<Brain> {
    return this.roster.brains;
  }

  get level(): Level {
    return this.walls.level;
  }

  get hero(): Sprite {
    return this.roster.puppets[0].sprite;
  }

  set hero(sprite: Sprite) {
    const [puppet] = this.roster.puppets;
    puppet.check(sprite, `${this.place} › hero`);
    puppet.setSprite(sprite);
  }

  get otherHeroes(): readonly Sprite[] {
    return Object.freeze(this.roster.puppets.slice(1).map(({ sprite }) => sprite));
  }

  set otherHeroes(sprites: readonly Sprite[]) {
    const place = `${this.place} › otherHeroes`;
    const puppets = this.roster.puppets.slice(1);
    if (inArgument.list(sprites, place).length !== puppets.length)
      refuse(
        'argument',
        place,
        `it must keep its length of ${puppets.length}. Give undefined for a player who is absent.`,
      );
    for (const [i, puppet] of puppets.entries())
      if (sprites[i] !== undefined) puppet.check(sprites[i], `${place}[${i}]`);
    for (const [i, puppet] of puppets.entries()) puppet.setSprite(sprites[i]);
  }

  of(sprite: Sprite): HostedFoe | undefined {
    return this.roster.foeOn(sprite);
  }

  add(kind: Kind, sprite: Sprite, options: FoeOptions = {}): HostedFoe {
    const { world, roster, walls } = this;
    this.expectRunning('foes.add');
    const shared = admit(this, kind, 'foes.add');
    const place = `foes.add › ${shared.spec.name}`;
    inArgument.record(options, place, ['seed', 'set', 'fit']);
    const tunedKind = withOwnSettings(shared, options.set, shared.spec.name);
    const seed = options.seed === undefined ? undefined : inArgument.number(options.seed, `${place} › seed`);
    const isFitted = inArgument.flag(options.fit ?? true, `${place} › fit`);
    return this.act(() => {
      roster.claim(sprite, shared.spec.name, `${place} › sprite`);
      makeRoomFor(this, sprite, `${place} › sprite`);
      const at = positionOfSprite(this, sprite, tunedKind, isFitted);
      walls.readNear(boxAround(world.motion, at, tunedKind.stats), 0);
      const randomState =
        seed === undefined && this.options.seed !== undefined
          ? spawnStream(world, { tunedKind, ...at }, this.spawnCounts)
          : streamFor(seed ?? world.actorList.nextId);
      roster.next = { sprite, isFitted, isFromGame: true };
      try {
        const foe = (spawn(world, tunedKind, at, randomState) as HostedActor).foe as HostedFoe;
        if (foe.isInFight) foe.write();
        return foe;
      } catch (error) {
        const foe = roster.foeOn(sprite);
        if (foe) roster.release(foe);
        throw error;
      } finally {
        roster.next = undefined;
      }
    });
  }

  release(foe: HostedFoe): void {
    // This does not use `act`, so that releasing a crowd goes through the world's actors only once, at the next step.
    this.roster.release(foe);
    if (this.depth === 0 && !this.world.isStepping) throwDeferredError(this.world);
  }

  followSprites(): void {
    if (!this.world.isInTick) this.roster.followSprites();
  }

  strike(box: Rect, given: HeroAttack<Sprite>): { foe: HostedFoe; result: 'hit' | HitAnswer }[] {
    const place = 'foes.strike';
    const area = checkedRect(box, `${place} › box`);
    const { attack = 'hero', by = this.hero, ...rest } = inArgument.record(given, `${place} › attack`);
    inArgument.number(rest.damage, `${place} › damage`, { min: 0 });
    const load = checkedLoad(rest, inArgument, place);
    const name = inArgument.text(attack, `${place} › attack`);
    const puppet =
      this.roster.puppets.find(({ sprite }) => sprite === by) ??
      inArgument.wrong(by, `${place} › by`, 'one of the heroes');
    return this.act(() => {
      this.followSprites();
      readSprites(this);
      const hits = strikeArea(puppet.actor, rectInTiles(this.walls.layout, area), name, load);
      return hits.map(({ victim, result }) => ({ foe: (victim as HostedActor).foe as HostedFoe, result }));
    });
  }

  bullets(): BulletsView {
    return bulletsInPixels(this.walls.layout, viewOfBullets(this.world.bullets?.pool));
  }

  // Stepping

  update(seconds: number): void {
    const due = this.clock.advance(inArgument.number(seconds, 'foes.update › seconds', { min: 0 }));
    this.sinceLastStep += seconds;
    const elapsed = this.sinceLastStep;
    if (due > 0) this.sinceLastStep = 0;
    this.asOneCall(() => {
      // The heroes have made their moves for the whole frame, so each of its steps takes an equal share.
      for (let left = due; left > 0; left--) {
        thinkAndMove(this, this.clock.step, (elapsed * left) / due);
        findHits(this, 1 / left);
      }
    });
  }

  step(seconds?: number): void {
    this.startStep(seconds);
    this.finishStep();
  }

  startStep(seconds = this.clock.step): void {
    const { world } = this;
    inArgument.number(seconds, 'foes.step › seconds', { min: 0, max: MAX_STEP_SECONDS });
    this.depth++;
    try {
      thinkAndMove(this, seconds, seconds);
    } finally {
      this.depth--;
    }
    this.errorOfStep ??= world.deferredError;
    world.deferredError = undefined;
  }

  finishStep(): void {
    if (this.errorOfStep !== undefined) deferError(this.world, this.errorOfStep);
    this.errorOfStep = undefined;
    this.asOneCall(() => findHits(this, 1));
  }

  silenceLoops(isSilent: boolean): void {
    this.isSilent = inArgument.flag(isSilent, 'foes.silenceLoops');
    this.asOneCall(() => {
      for (const foe of this.all) foe.reportLoops();
    });
  }

  stop(): void {
    const { roster, world } = this;
    if (!roster.hasStopped) this.engine.onStop?.();
    roster.hasStopped = true;
    this.asOneCall(() => {
      for (const foe of roster.all) roster.release(foe);
      world.bullets?.pool.clear();
    });
  }

  /** Takes in the tiles and walls as they are now, without waiting for the next step. It is not public. */
  refreshWalls(): void {
    if (this.world.isInTick) return;
    this.act(() => takeInWalls(this));
  }

  act<Result>(work: () => Result): Result {
    const isOutermost = this.depth === 0 && !this.world.isInTick;
    return this.asOneCall(() => {
      if (isOutermost) for (const puppet of this.roster.puppets) puppet.read(0);
      const result = work();
      if (isOutermost) tidy(this);
      return result;
    });
  }

  /** Errors that are deferred during some work are thrown when the game's outermost call ends. */
  private asOneCall<Result>(work: () => Result): Result {
    this.depth++;
    let result: Result;
    try {
      result = work();
    } finally {
      this.depth--;
    }
    if (this.depth === 0 && !this.world.isStepping) throwDeferredError(this.world);
    return result;
  }

  // Saving

  save(): FoesSave {
    this.act(() => {
      this.followSprites();
      readSprites(this);
      for (const foe of this.all) if (foe.tokensWhileOut && !foe.isPart) foe.readWhileOut();
    });
    return saveFoes(this.world, this.all, this.saveRules, this.walls.openArea);
  }

  restore(save: unknown, kinds: readonly Kind[], spriteFor: (kind: string, id: number) => Sprite): void {
    const { world, roster, engine } = this;
    const place = 'foes.restore';
    this.expectRunning(place);
    roster.followSprites();
    if (this.all.length > 0)
      refuse('argument', place, 'there are foes already. Restart the scene, or destroy their sprites first.');
    if (world.isStepping) refuse('argument', place, 'it cannot be called during a step.');
    inArgument.function(spriteFor, `${place} › spriteFor`);
    const specs = inArgument.list(kinds, `${place} › kinds`).map((kind) => admit(this, kind, `${place} › kinds`).spec);
    const { foes, area, restoreWorld } = readFoes(world, save, specs, this.saveRules);
    const sprites = new Set<Sprite>();
    for (const { actor } of foes) {
      const at = `${place} › the sprite for "${actor.kind}"`;
      const sprite = spriteFor(actor.kind, actor.id);
      if (sprites.has(sprite)) refuse('argument', at, 'each foe needs its own sprite.');
      roster.claim(sprite, actor.kind, at);
      sprites.add(sprite);
    }

    this.asOneCall(() => {
      findHits(this, 1);
      removeExpired(world);
      followGrid(this, () => this.walls.setOpenArea(area));
      restoreWorld();
      for (const [i, sprite] of [...sprites].entries()) {
        const { actor, isFitted, isEnabled, tokens } = foes[i];
        world.actorList.add(actor);
        connectBrainTrace(actor);
        for (const token of tokens) actor.takeToken(token);
        roster.enlist(actor, sprite, isFitted, roster.foeOf({ id: actor.origin.shooter }));
        if (!isEnabled) engine.disable?.(sprite);
      }
      // The save may be from before a kind gained or lost a part.
      for (const { actor } of foes) if (actor.isAlive()) fitToKind(actor);
      roster.followSprites();
      for (const foe of this.all) foe.reportLoops();
    });
  }

  expectRunning(place: string): void {
    if (this.roster.hasStopped)
      refuse('argument', place, `its scene has shut down. Call ${this.place}() each time that the scene starts.`);
  }
}
