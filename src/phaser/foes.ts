// The foes of one Phaser scene: how they are added, fired, stepped, saved and restored.
import type * as Phaser from 'phaser';
import type { Shot } from '../body/index.js';
import type { Brain } from '../brain/index.js';
import { inArgument, refuse, streamFor } from '../core/index.js';
import { POSITION_RANGE } from '../game/internal.js';
import type { Level } from '../level/index.js';
import type { Kind } from '../world/index.js';
import { type KindSpec, SPEED_LIMITS, specOf, tuneKind, withOwnSettings } from '../world/internal.js';
import type { ArcadeSprite, FoeOptions, Foes, FoesOptions, FoesSave, HeroSprite } from './api.js';
import { type FoeOrigin, SpriteFoe } from './foe.js';
import { TileGrid } from './grid.js';
import { applySavedFoe, checkSaveRules, readFoes, type SaveRules, saveFoes } from './saving.js';
import { arcadeBodyOf, HeroBody, syncBodyToSprite } from './sprite-box.js';
import { type FoeState, type FoesState, firedKind, forEachDeferringErrors, HERO_ID } from './state.js';
import { checkPhaserVersion } from './version.js';

const HOOKS = ['onHit', 'onFire', 'onSpent', 'onEffect', 'onSound', 'onLoop'] as const;

/**
 * Runs foekit's kinds on a scene's Arcade sprites. Call it in the scene's `create`. The foes stop when the scene shuts down.
 *
 * @example
 * ```ts
 * import { patroller } from 'foekit/bestiary';
 * import { arcadeFoes } from 'foekit/phaser';
 * import type Phaser from 'phaser';
 *
 * declare const scene: Phaser.Scene;
 * declare const ground: Phaser.Tilemaps.TilemapLayer;
 * declare const player: Phaser.Physics.Arcade.Sprite & { health: number };
 *
 * const foes = arcadeFoes(scene, { layers: ground, hero: player, onHit: ({ damage }) => (player.health -= damage) });
 * foes.add(patroller, scene.physics.add.sprite(320, 160, 'guard'));
 * ```
 */
export function arcadeFoes<Sprite extends ArcadeSprite = Phaser.Physics.Arcade.Sprite>(
  scene: Phaser.Scene,
  options: FoesOptions<Sprite>,
): Foes<Sprite> {
  checkPhaserVersion('arcadeFoes');
  if (!scene?.sys) inArgument.wrong(scene, 'arcadeFoes', 'a Phaser scene');
  if (!scene.physics?.world)
    refuse('argument', 'arcadeFoes', "this scene runs no Arcade physics. Set physics: { default: 'arcade' }.");
  inArgument.record(options, 'arcadeFoes', ['layers', 'hero', ...HOOKS, 'renamed', 'version', 'migrate']);
  for (const hook of HOOKS) if (options[hook] !== undefined) inArgument.callback(options[hook], `arcadeFoes › ${hook}`);
  // The other hooks only listen, but this one must return a sprite.
  if (options.onFire) inArgument.function(options.onFire, 'arcadeFoes › onFire');
  // Sprites and brains are only passed through, so the code inside does not need their types.
  return new SceneFoes(scene, options as unknown as FoesOptions<ArcadeSprite>) as unknown as Foes<Sprite>;
}

class SceneFoes implements Omit<Foes<ArcadeSprite>, 'add'>, FoesState {
  readonly world: Phaser.Physics.Arcade.World;
  readonly grid: TileGrid;
  heroBody: HeroBody;
  readonly bySprite = new Map<ArcadeSprite, SpriteFoe>();
  readonly holdersByToken = new Map<string, Set<FoeState>>();
  readonly brains = new Set<Brain>();
  /** A foe hears only one alert in a step. Otherwise a pack that passed alerts on would never stop. */
  readonly alerted = new Set<FoeState>();
  private cachedAll: readonly SpriteFoe[] | undefined = undefined;
  private nextId = HERO_ID + 1;
  private hasEnded = false;
  private readonly saveRules: SaveRules;

  constructor(
    private readonly scene: Phaser.Scene,
    readonly options: FoesOptions<ArcadeSprite>,
  ) {
    this.saveRules = checkSaveRules({ ...options });
    this.world = scene.physics.world;
    this.grid = new TileGrid(options.layers);
    this.heroBody = new HeroBody(options.hero, scene, this.grid);
    // Foes step when Arcade does. Arcade's steps have a fixed length, and stop when the scene or its physics is paused.
    this.world.on('worldstep', this.step, this);
    scene.sys.events.once('shutdown', this.end, this).once('destroy', this.end, this);
  }

  /** A list that has been given out never changes, so a loop over it can add and release foes. */
  get all(): readonly SpriteFoe[] {
    this.cachedAll ??= [...this.bySprite.values()];
    return this.cachedAll;
  }

  get level(): Level {
    return this.grid.level;
  }

  get hero(): HeroSprite {
    return this.heroBody.sprite;
  }

  set hero(sprite: HeroSprite) {
    this.heroBody = new HeroBody(sprite, this.scene, this.grid);
  }

  add(kind: Kind, sprite: ArcadeSprite, options: FoeOptions = {}): SpriteFoe {
    this.expectRunning('foes.add');
    const spec = specOf(kind, 'foes.add');
    const place = `foes.add › ${spec.name}`;
    expectRunnableOnSprites(spec, 'foes.add');
    inArgument.record(options, place, ['seed', 'set', 'fit']);
    const tunedKind = withOwnSettings(tuneKind(spec, {}), options.set, spec.name);
    const randomState = streamFor(inArgument.number(options.seed ?? this.nextId, `${place} › seed`));
    const isFitted = inArgument.flag(options.fit ?? true, `${place} › fit`);
    const foe = this.create({ tunedKind, sprite, randomState, isFitted }, `${place} › sprite`);
    foe.body.facing = spec.facing ?? (foe.body.x <= this.heroBody.x ? 1 : -1);
    return this.registerAndStart(foe);
  }

  fire(shooter: FoeState, kind: string, shot: Shot): SpriteFoe | undefined {
    const tunedKind = tuneKind(firedKind(shooter, kind), {});
    const { body, brain } = shooter;
    inArgument.record(shot, 'fire', ['x', 'y', 'vx', 'vy']);
    const { x = body.x, y = body.y - (body.height - tunedKind.stats.height) / 2, vx = 0, vy = 0 } = shot;
    for (const [key, value] of Object.entries({ x, y, vx, vy }))
      inArgument.number(value, `fire › ${key}`, key.startsWith('v') ? SPEED_LIMITS : POSITION_RANGE);
    const onFire =
      this.options.onFire ?? refuse('argument', 'arcadeFoes', `give it an onFire, to make a sprite for "${kind}".`);
    const randomState = tunedKind.program && brain ? brain.random.branch() : 0;
    // A sprite may be destroyed as its scene shuts down, and the last hooks of its brain must not make new sprites.
    const sprite = this.hasEnded || !this.scene.physics.world ? undefined : onFire(kind, shooter);
    if (sprite === undefined || sprite === null) return undefined;

    const place = `onFire › the sprite for "${kind}"`;
    const foe = this.create({ tunedKind, sprite, randomState, shooter, isFitted: true }, place);
    foe.body.placeAt(x, y);
    foe.body.facing = body.facing;
    foe.body.move(vx, vy);
    return this.registerAndStart(foe);
  }

  save(): FoesSave {
    return saveFoes(this.all, this.nextId, this.saveRules);
  }

  restore(save: unknown, kinds: readonly Kind[], spriteFor: (kind: string, id: number) => ArcadeSprite): void {
    this.expectRunning('foes.restore');
    if (this.all.length > 0)
      refuse('argument', 'foes.restore', 'there are foes already. Restart the scene, or destroy their sprites first.');
    inArgument.function(spriteFor, 'foes.restore › spriteFor');
    const { nextId, foes } = readFoes(save, kinds, this.saveRules);
    for (const { tunedKind } of foes) expectRunnableOnSprites(tunedKind.spec, 'foes.restore');

    const byId = new Map<number | undefined, SpriteFoe>();
    const sprites = new Set<ArcadeSprite>();
    for (const saved of foes) {
      const { id, tunedKind, contactAttack, isFitted } = saved;
      const place = `foes.restore › the sprite for "${tunedKind.spec.name}"`;
      const sprite = spriteFor(tunedKind.spec.name, id);
      if (sprites.has(sprite)) refuse('argument', place, 'each foe needs its own sprite.');
      const shooter = byId.get(saved.shooter);
      const foe = this.create({ tunedKind, sprite, randomState: 0, shooter, contactAttack, isFitted }, place, id);
      applySavedFoe(foe, saved);
      byId.set(id, foe);
      sprites.add(sprite);
    }
    this.nextId = nextId;
    for (const foe of byId.values()) this.register(foe);
    forEachDeferringErrors(foes, ({ id, loops }) =>
      forEachDeferringErrors(loops, (loop) => byId.get(id)?.body.startLoop(loop)),
    );
  }

  unregister(foe: FoeState): void {
    this.bySprite.delete(foe.sprite);
    this.cachedAll = undefined;
    foe.shooter?.shots.delete(foe);
    if (foe.brain) this.brains.delete(foe.brain);
  }

  private expectRunning(place: string): void {
    if (this.hasEnded) refuse('argument', place, 'its scene has shut down. Call arcadeFoes() in each create().');
  }

  private create(origin: Omit<FoeOrigin, 'id' | 'arcade'>, place: string, id?: number): SpriteFoe {
    const { sprite } = origin;
    const arcade = arcadeBodyOf(sprite, this.scene, place);
    if (sprite === this.hero) refuse('argument', place, 'it is the hero.');
    const owner = this.bySprite.get(sprite);
    // Games put projectiles back in their pools, or reuse the oldest, without calling `release`.
    if (owner?.spec.isProjectile) owner.release();
    else if (owner) refuse('argument', place, `it is already a ${owner.kind}. Call release() on that first.`);
    syncBodyToSprite(arcade);
    return new SpriteFoe(this, { ...origin, arcade, id: id ?? this.nextId++ });
  }

  private register(foe: SpriteFoe): void {
    this.bySprite.set(foe.sprite, foe);
    this.cachedAll = undefined;
    foe.shooter?.shots.add(foe);
    if (foe.brain) this.brains.add(foe.brain);
    this.grid.readNear(foe.body, 0);
    foe.sprite.once('destroy', foe.release, foe);
  }

  private registerAndStart(foe: SpriteFoe): SpriteFoe {
    this.register(foe);
    try {
      foe.start();
    } catch (error) {
      foe.release();
      throw error;
    }
    return foe;
  }

  private step(dt: number): void {
    this.grid.update();
    this.alerted.clear();
    try {
      forEachDeferringErrors(this.all, (foe) => foe.isPresent && foe.step(dt));
    } finally {
      this.alerted.clear();
    }
  }

  private end(): void {
    this.hasEnded = true;
    this.world.off('worldstep', this.step, this);
    this.scene.sys.events.off('shutdown', this.end, this).off('destroy', this.end, this);
    forEachDeferringErrors(this.all, (foe) => foe.release());
  }
}

/** Refuses a kind that needs a feature of foekit's own world. The kinds that it fires are checked too. */
function expectRunnableOnSprites(spec: KindSpec, place: string): void {
  const { rules, walls, friendlyFire, controls } = spec;
  const { drag, hitboxes, hurtboxes, defences, poise, parts } = spec.statsWith({});
  const uses = {
    start: rules.start,
    step: rules.step,
    controls: controls.length > 0,
    "walls: 'stick'": walls === 'stick',
    drag: drag > 0,
    friendlyFire,
    'hitboxes that are not plain boxes': Object.values(hitboxes).some(({ isPlain }) => !isPlain),
    'a grab or hit-stop': Object.values(hitboxes).some(({ grab, hitStop }) => grab || hitStop > 0),
    hurtboxes,
    defences: defences.length > 0,
    poise,
    parts: Object.keys(parts).length > 0,
    patterns: spec.hasPatterns,
  };
  const unsupported = Object.entries(uses).flatMap(([key, isUsed]) => (isUsed ? [key] : []));
  if (unsupported.length > 0)
    refuse(
      'argument',
      `${place} › ${spec.name}`,
      `it has ${unsupported.join(' and ')}, which only foekit's own world runs.`,
    );
  for (const dependency of spec.dependencies) expectRunnableOnSprites(dependency, place);
}
