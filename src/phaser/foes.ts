import type Phaser from 'phaser';
import type { Shot } from '../body/index.js';
import type { Brain } from '../brain/index.js';
import { inArgument, refuse, streamFor } from '../core/index.js';
import { POSITION_RANGE } from '../game/internal.js';
import type { Level } from '../level/index.js';
import type { Kind } from '../world/index.js';
import { buildKind, rebuilt, SPEEDS, specOf } from '../world/internal.js';
import type { ArcadeSprite, FoeOptions, Foes, FoesOptions, FoesSave, HeroSprite } from './api.js';
import { eachDespiteErrors } from './each.js';
import { type Arrival, SpriteFoe } from './foe.js';
import { Grid } from './grid.js';
import { HERO_ID } from './harm.js';
import { expectPortable } from './portable.js';
import { readFoes, resume, saveFoes } from './saving.js';
import { arcadeBodyOf, catchUp, Quarry } from './sprite-box.js';

const HOOKS = ['onHit', 'onFire', 'onSpent', 'onEffect', 'onSound', 'onLoop'] as const;

/** Runs foekit's kinds on a scene's Arcade sprites. Call it in `create`; it ends when the scene shuts down. */
export function arcadeFoes<Sprite extends ArcadeSprite = Phaser.Physics.Arcade.Sprite>(
  scene: Phaser.Scene,
  options: FoesOptions<Sprite>,
): Foes<Sprite> {
  if (!scene?.sys) inArgument.wrong(scene, 'arcadeFoes', 'a Phaser scene');
  if (!scene.physics?.world)
    refuse('argument', 'arcadeFoes', "this scene runs no Arcade physics. Set physics: { default: 'arcade' }.");
  inArgument.record(options, 'arcadeFoes', ['layers', 'hero', ...HOOKS]);
  for (const hook of HOOKS) if (options[hook] !== undefined) inArgument.function(options[hook], `arcadeFoes › ${hook}`);
  // Sprites and brains only pass through, so their own types are of no concern inside.
  return new SceneFoes(scene, options as unknown as FoesOptions<ArcadeSprite>) as unknown as Foes<Sprite>;
}

export class SceneFoes implements Omit<Foes<ArcadeSprite>, 'add'> {
  readonly world: Phaser.Physics.Arcade.World;
  readonly grid: Grid;
  quarry: Quarry;
  all: readonly SpriteFoe[] = [];
  readonly brains = new Set<Brain>();
  /** Each hears one alert in a step, or a pack that passed them on would never fall silent. */
  readonly alerted = new Set<SpriteFoe>();
  private nextId = HERO_ID + 1;
  private hasEnded = false;

  constructor(
    private readonly scene: Phaser.Scene,
    readonly options: FoesOptions<ArcadeSprite>,
  ) {
    this.world = scene.physics.world;
    this.grid = new Grid(options.layers);
    this.quarry = new Quarry(options.hero, scene, this.grid);
    // Arcade's own steps are the clock: they are fixed, and stop when the scene or its physics does.
    this.world.on('worldstep', this.step, this);
    scene.sys.events.once('shutdown', this.end, this).once('destroy', this.end, this);
  }

  get level(): Level {
    return this.grid.level;
  }

  get hero(): HeroSprite {
    return this.quarry.sprite;
  }

  set hero(sprite: HeroSprite) {
    this.quarry = new Quarry(sprite, this.scene, this.grid);
  }

  add(kind: Kind, sprite: ArcadeSprite, options: FoeOptions = {}): SpriteFoe {
    this.expectRunning('foes.add');
    const spec = specOf(kind, 'foes.add');
    const place = `foes.add › ${spec.name}`;
    expectPortable(spec, 'foes.add');
    inArgument.record(options, place, ['seed', 'set', 'fit']);
    const build = rebuilt(buildKind(spec, {}), options.set, spec.name);
    const randomState = streamFor(inArgument.number(options.seed ?? this.nextId, `${place} › seed`));
    const isFitted = inArgument.flag(options.fit ?? true, `${place} › fit`);
    const foe = this.create({ build, sprite, randomState, isFitted }, `${place} › sprite`);
    foe.body.facing = spec.facing ?? (foe.body.x <= this.quarry.x ? 1 : -1);
    return this.admit(foe);
  }

  fire(shooter: SpriteFoe, kind: string, shot: Shot): void {
    const build = buildKind(shooter.kindFired(kind), {});
    const { body, brain } = shooter;
    inArgument.record(shot, 'fire', ['x', 'y', 'vx', 'vy']);
    const { x = body.x, y = body.y - (body.height - build.stats.height) / 2, vx = 0, vy = 0 } = shot;
    for (const [key, figure] of Object.entries({ x, y, vx, vy }))
      inArgument.number(figure, `fire › ${key}`, key.startsWith('v') ? SPEEDS : POSITION_RANGE);
    const onFire =
      this.options.onFire ?? refuse('argument', 'arcadeFoes', `give it an onFire, to make a sprite for "${kind}".`);
    const randomState = build.program && brain ? brain.random.branch() : 0;
    // A sprite may be destroyed as its scene goes, and its last hooks must not leave new ones behind.
    const sprite = this.hasEnded || !this.scene.physics.world ? undefined : onFire(kind, shooter);
    if (sprite === undefined || sprite === null) return;

    const foe = this.create(
      { build, sprite, randomState, shooter, isFitted: true },
      `onFire › the sprite for "${kind}"`,
    );
    foe.body.placeAt(x, y);
    foe.body.facing = body.facing;
    foe.body.move(vx, vy);
    this.admit(foe);
  }

  save(): FoesSave {
    return saveFoes(this.all, this.nextId);
  }

  restore(save: unknown, kinds: readonly Kind[], spriteFor: (kind: string, id: number) => ArcadeSprite): void {
    this.expectRunning('foes.restore');
    if (this.all.length > 0)
      refuse('argument', 'foes.restore', 'there are foes already. Restart the scene, or destroy their sprites first.');
    inArgument.function(spriteFor, 'foes.restore › spriteFor');
    const { nextId, foes } = readFoes(save, kinds);
    for (const { build } of foes) expectPortable(build.kind, 'foes.restore');

    const byId = new Map<number | undefined, SpriteFoe>();
    const sprites = new Set<ArcadeSprite>();
    const restored = foes.map((saved) => {
      const { id, build, touch, isFitted } = saved;
      const place = `foes.restore › the sprite for "${build.kind.name}"`;
      const sprite = spriteFor(build.kind.name, id);
      if (sprites.has(sprite)) refuse('argument', place, 'each foe needs its own sprite.');
      const shooter = byId.get(saved.shooter);
      const foe = this.create({ build, sprite, randomState: 0, shooter, touch, isFitted }, place, id);
      resume(foe, saved);
      byId.set(id, foe);
      sprites.add(sprite);
      return foe;
    });
    this.nextId = nextId;
    for (const foe of restored) this.enrol(foe);
    eachDespiteErrors(foes, ({ id, loops }) => eachDespiteErrors(loops, (loop) => byId.get(id)?.body.startLoop(loop)));
  }

  forget(foe: SpriteFoe): void {
    this.all = this.all.filter((other) => other !== foe);
    if (foe.brain) this.brains.delete(foe.brain);
  }

  private expectRunning(place: string): void {
    if (this.hasEnded) refuse('argument', place, 'its scene has shut down. Call arcadeFoes() in each create().');
  }

  private create(arrival: Omit<Arrival, 'id' | 'arcade'>, place: string, id?: number): SpriteFoe {
    const { sprite } = arrival;
    const arcade = arcadeBodyOf(sprite, this.scene, place);
    if (sprite === this.hero) refuse('argument', place, 'it is the hero.');
    const holder = this.all.find((foe) => foe.sprite === sprite);
    // Games put shots back in their pools, or take the oldest, without a word to us.
    if (holder?.spec.isProjectile) holder.release();
    else if (holder) refuse('argument', place, `it is already a ${holder.kind}. Call release() on that first.`);
    catchUp(arcade);
    return new SpriteFoe(this, { ...arrival, arcade, id: id ?? this.nextId++ });
  }

  private enrol(foe: SpriteFoe): void {
    this.all = [...this.all, foe];
    if (foe.brain) this.brains.add(foe.brain);
    this.grid.readNear(foe.body, 0);
    foe.sprite.once('destroy', foe.release, foe);
  }

  private admit(foe: SpriteFoe): SpriteFoe {
    this.enrol(foe);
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
      eachDespiteErrors(this.all, (foe) => foe.isPresent && foe.step(dt));
    } finally {
      this.alerted.clear();
    }
  }

  private end(): void {
    this.hasEnded = true;
    this.world.off('worldstep', this.step, this);
    this.scene.sys.events.off('shutdown', this.end, this).off('destroy', this.end, this);
    eachDespiteErrors(this.all, (foe) => foe.release());
  }
}
