// The public `Host`. Its methods check their arguments, keep the sprites and the world in step, and throw any error that the
// game's code or a brain has raised in the meantime.
import type { Brain } from '../brain/index.js';
import {
  development,
  fixedClock,
  inArgument,
  isFoekitError,
  type Losses,
  latestVersion,
  MAX_STEP_SECONDS,
  type RawConfig,
  type Reloaders,
  refuse,
  streamFor,
  toFlicks,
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
  type KindSpec,
  MAX_HEROES,
  removeExpired,
  spawn,
  spawnStream,
  specOf,
  strikeArea,
  TICKS_PER_SECOND,
  type TunedKind,
  throwDeferredError,
  viewOfBullets,
  withDependencies,
  withOwnSettings,
} from '../world/internal.js';
import { animationsOfKind, checkAnimations } from './animations.js';
import type { Engine, FoeOptions, FoesSave, HeroAttack, HitAnswer, Host, HostOptions } from './api.js';
import { type FoeOwner, type HostedFoe, positionOfSprite } from './foe.js';
import { addSnapshots } from './level-snapshots.js';
import { carryOnWalls } from './lifts.js';
import { bulletsInPixels, checkedRect, rectInTiles } from './pixels.js';
import { Puppet } from './puppet.js';
import { Roster } from './roster.js';
import { checkSaveRules, readFoes, type SaveRules, saveFoes } from './saving.js';
import { boxOfSprite, deferringErrors, type Sprite } from './state.js';
import { NO_WALL_CHANGES, type WallChanges } from './wall-list.js';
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
    development()?.follow(this, (reloaders) => this.followEdit(reloaders));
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
    const shared = this.admit(kind, 'foes.add');
    const place = `foes.add › ${shared.spec.name}`;
    inArgument.record(options, place, ['seed', 'set', 'fit']);
    const tunedKind = withOwnSettings(shared, options.set, shared.spec.name);
    const seed = options.seed === undefined ? undefined : inArgument.number(options.seed, `${place} › seed`);
    const isFitted = inArgument.flag(options.fit ?? true, `${place} › fit`);
    return this.act(() => {
      roster.claim(sprite, shared.spec.name, `${place} › sprite`);
      this.makeRoomFor(sprite, `${place} › sprite`);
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
      this.readFoes();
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
        this.thinkAndMove(this.clock.step, (elapsed * left) / due);
        this.findHits(1 / left);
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
      this.thinkAndMove(seconds, seconds);
    } finally {
      this.depth--;
    }
    this.errorOfStep ??= world.deferredError;
    world.deferredError = undefined;
  }

  finishStep(): void {
    if (this.errorOfStep !== undefined) deferError(this.world, this.errorOfStep);
    this.errorOfStep = undefined;
    this.asOneCall(() => this.findHits(1));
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

  private thinkAndMove(seconds: number, elapsed: number): void {
    const { world, roster, walls } = this;
    if (world.isStepping) refuse('argument', 'foes.step', 'it cannot be called during a step.');
    // If the engine threw between the halves of the last step, that step is finished first.
    if (world.isInTick) this.findHits(1);
    if (roster.hasStopped) return;
    const wallChanges = this.readWalls();
    roster.followSprites();
    world.actorList.mayHaveExpired ||= roster.releasedCount > 0;
    this.tidy();
    for (const puppet of roster.puppets) deferringErrors(this, () => puppet.read(elapsed));
    this.readFoes();
    deferringErrors(this, () => roster.readInput());
    this.carryFoes(wallChanges);
    if (!walls.isReadWhole)
      for (const { body } of this.all)
        walls.readNear(boxAround(world.motion, body, body), (Math.abs(body.vx) + Math.abs(body.vy)) * seconds);
    let afterMoves: (() => void)[] = [];
    world.startTick(toFlicks(seconds), () => {
      afterMoves = this.all.flatMap((foe) => foe.useGivenVelocity() ?? []);
    });
    for (const finish of afterMoves) finish();
    this.writeSprites();
  }

  /** @param share How much of the way to their sprites the puppets go in this step. */
  private findHits(share: number): void {
    const { world, roster } = this;
    if (world.isStepping || !world.isInTick) return;
    for (const puppet of roster.puppets) deferringErrors(this, () => puppet.move(share));
    this.forEachInFight((foe) => foe.readCorrection());
    world.finishTick();
    this.writeSprites();
    this.tidy();
  }

  /** Takes in the tiles and walls as they are now, without waiting for the next step. It is not public. */
  refreshWalls(): void {
    if (this.world.isInTick) return;
    this.act(() => {
      const changes = this.readWalls();
      this.readFoes();
      this.carryFoes(changes);
    });
  }

  private readWalls(): WallChanges {
    return this.followGrid(() => this.walls.update()) ?? NO_WALL_CHANGES;
  }

  private carryFoes(changes: WallChanges): void {
    if (changes.gone.length > 0 && this.world.motion.hasGravity)
      this.forEachInFight(({ body }) => body.spec.isProjectile || carryOnWalls(body, changes));
  }

  /** Makes sure that the level reaches a sprite which is to be a foe. One that is switched off may be parked anywhere. */
  private makeRoomFor(sprite: Sprite, place: string): void {
    const { walls, engine, roster } = this;
    if (!walls.openArea || engine.isDisabled?.(sprite)) return;
    const box = boxOfSprite(this, sprite);
    if (roster.count === 0 && !this.world.isInTick) {
      const heroes = roster.puppets.filter((each) => each.isInFight).map((each) => boxOfSprite(this, each.sprite));
      const { left, top } = walls.layout;
      this.followGrid(() => walls.placeAround(box, heroes));
      if (walls.layout.left !== left || walls.layout.top !== top) this.world.bullets?.pool.clear();
    }
    walls.admit(box, place);
  }

  /** Changes the level. If its grid moves, every position in tiles has changed, so each actor is put at its sprite again. */
  private followGrid<Result>(change: () => Result): Result | undefined {
    const { walls } = this;
    const before = walls.layout;
    const result = deferringErrors(this, change);
    const keys = ['left', 'top', 'tileWidth', 'tileHeight'] as const;
    if (keys.every((key) => walls.layout[key] === before[key])) return result;
    for (const puppet of this.roster.puppets) deferringErrors(this, () => puppet.placeAtSprite());
    this.forEachInFight((foe) => foe.placeAtSprite());
    return result;
  }

  readFoes(): void {
    if (!this.world.isInTick) this.forEachInFight((foe) => foe.read());
  }

  private writeSprites(): void {
    for (const puppet of this.roster.puppets) deferringErrors(this, () => puppet.write());
    this.forEachInFight((foe) => foe.write());
  }

  private forEachInFight(visit: (foe: HostedFoe) => void): void {
    for (const foe of this.all) {
      try {
        if (foe.isInFight) visit(foe);
      } catch (error) {
        deferError(this.world, error);
      }
    }
  }

  /** Takes broken and released actors out of the world, and tells the game of deaths. */
  private tidy(): void {
    const { world } = this;
    if (world.isInTick) return;
    if (world.actorList.mayHaveExpired) {
      this.roster.releasedCount = 0;
      removeExpired(world);
    }
    this.roster.reportDeaths();
  }

  act<Result>(work: () => Result): Result {
    const isOutermost = this.depth === 0 && !this.world.isInTick;
    return this.asOneCall(() => {
      if (isOutermost) for (const puppet of this.roster.puppets) puppet.read(0);
      const result = work();
      if (isOutermost) this.tidy();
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
      this.readFoes();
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
    const specs = inArgument.list(kinds, `${place} › kinds`).map((kind) => this.admit(kind, `${place} › kinds`).spec);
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
      this.findHits(1);
      removeExpired(world);
      this.followGrid(() => this.walls.setOpenArea(area));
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

  // Kinds

  /** The kinds that run now, or that could be fired or spawned by name. */
  knownKinds(): Set<KindSpec> {
    return withDependencies([...this.all.map(({ body }) => body.spec), ...this.world.scene.kindsByName.values()]);
  }

  /** Under `foekit/vite`, moves the foes whose kinds have been edited to the new versions. */
  private followEdit({ reloadFoes }: Reloaders): Losses {
    const edited = this.roster.hasStopped ? [] : [...this.knownKinds()].filter((kind) => latestVersion(kind) !== kind);
    return edited.length > 0 ? reloadFoes(this, new Map(edited.map((kind) => [kind, latestVersion(kind)]))) : [];
  }

  /** Refuses a kind that cannot run in this game, or lets it join the world. Under `foekit/vite` its newest good version joins. */
  private admit(kind: unknown, place: string): TunedKind {
    const given = specOf(kind, place);
    // An edit that cannot run here was reported when it was saved, and it must not stop the game now.
    const edits = development()?.laterVersions(given) ?? [];
    const newest = edits.findLast((each) => this.canRun(each));
    if (!newest) this.checkKind(given, place);
    return this.world.include(newest ?? given, place);
  }

  private canRun(kind: KindSpec): boolean {
    try {
      this.checkKind(kind, this.place);
      return true;
    } catch (error) {
      if (isFoekitError(error)) return false;
      throw error;
    }
  }

  /** The kinds that it depends on are checked too. */
  checkKind(kind: KindSpec, place: string): void {
    const { engine, options } = this;
    for (const { name, controls } of withDependencies([kind])) {
      if (controls.length > 0 && !options.input)
        refuse(
          'argument',
          `${place} › ${name}`,
          `it has controls, so give ${this.place} an "input" that says which are held.`,
        );
      for (const [animation, at] of animationsOfKind(options.animations, name, `${place} › animations`))
        engine.checkAnimation?.(animation, at);
    }
  }

  expectRunning(place: string): void {
    if (this.roster.hasStopped)
      refuse('argument', place, `its scene has shut down. Call ${this.place}() each time that the scene starts.`);
  }
}
