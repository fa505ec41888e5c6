// Makes a Phaser game, and steps it in place of Phaser's own loop.
import type Phaser from 'phaser';
import { refuse, streamFor } from '../../core/index.js';
import { afterRealTime, runningEnvironment, stepDuringStart } from '../../game/internal.js';
import type { Engine, Host } from './host.js';
import { keepingResources } from './resources.js';

export interface DriverSetup {
  readonly name: string;
  readonly config: Phaser.Types.Core.GameConfig;
  readonly seed: number;
  readonly ticksPerSecond: number;
}

/** The members of Phaser's that its types call private. */
interface GameInternals {
  runDestroy(): void;
}
interface TextureInternals {
  /** How many of Phaser's own textures have yet to load. */
  readonly _pending: number;
  /** It is called as each of those loads, and the last call starts the game. */
  updatePending(): void;
}
type SceneInternals = Record<'bootScene' | 'create', (scene: Phaser.Scene) => void> & {
  readonly _queue: readonly unknown[];
  readonly _pending: readonly unknown[];
};

const POLL_MS = 4;
const LONGEST_LOAD_SECONDS = 25;
/** Scenes that start one another on every tick are given up on after this long, in the game's time. */
const LONGEST_SETTLING_SECONDS = 5;

/**
 * Stands in for the renderer in a step. Phaser moves its cameras and sorts its sprites while it renders, and games
 * depend on both. The pointer finds the topmost sprite in the camera's list of what was drawn.
 */
const NO_DRAWING = {
  render(_: Phaser.Scene, children: Phaser.GameObjects.GameObject[], camera: Phaser.Cameras.Scene2D.Camera): void {
    camera.renderList = children;
  },
} as unknown as Phaser.Renderer.Canvas.CanvasRenderer;

export class Driver {
  readonly game: Phaser.Game;
  /** This game's `Phaser.Math.RND`. */
  readonly random: Phaser.Math.RandomDataGenerator;
  /**
   * What Phaser wanted to do when its files arrived. That is left for the next step, so that the game's code runs on
   * the same tick however long the files take.
   */
  private readonly postponed: (() => void)[] = [];
  private failure: Pick<Phaser.Loader.File, 'key' | 'src'> | undefined;
  private readonly noteFailure = ({ key, src }: Phaser.Loader.File): void => {
    this.failure ??= { key, src };
  };
  /** Starts the game. It is set once Phaser's own textures have loaded. */
  private finishBooting: (() => void) | undefined;
  private isStepping = false;
  private stepsBeforeFight = 0;

  constructor(
    private readonly engine: Engine,
    private readonly host: Host,
    private readonly setup: DriverSetup,
  ) {
    const { config, seed } = setup;
    const preBoot = (game: Phaser.Game): void => {
      this.takeOver(game);
      host.prepare(game, engine);
      config.callbacks?.preBoot?.(game);
    };
    this.game = new engine.Game({
      ...config,
      ...(!host.isShown && { audio: { noAudio: true } }),
      seed: [String(seed)],
      banner: false,
      callbacks: { ...config.callbacks, preBoot },
    });
    this.random = engine.Math.RND;
  }

  /** Starts the game's first scenes, and waits until they have loaded. */
  async boot(): Promise<void> {
    const { game } = this;
    await this.waitFor(() => this.finishBooting !== undefined);
    this.call(() => {
      this.finishBooting?.();
      game.events.on('prerender', () => game.scene.render(NO_DRAWING));
    });
    await this.settle();
  }

  /** Runs some of the game's code before the fight. It takes a tick, and its random numbers depend only on the seed. */
  call<Result>(work: () => Result): Result {
    runningEnvironment()?.reseed(streamFor(this.setup.seed, ++this.stepsBeforeFight));
    return stepDuringStart(() => this.enter(work));
  }

  /** Steps the game until no scene is loading or waiting to start. */
  async settle(): Promise<void> {
    const { _queue, _pending } = this.game.scene as unknown as SceneInternals;
    const { START, CREATING } = this.engine.Scenes;
    const isStarting = ({ sys }: Phaser.Scene): boolean =>
      sys.settings.status >= START && sys.settings.status <= CREATING;
    await this.stepBeforeFight();
    await this.stepUntil(
      LONGEST_SETTLING_SECONDS,
      () => _queue.length + _pending.length === 0 && !this.game.scene.scenes.some(isStarting),
    );
  }

  /** Steps the game before its fight. Returns false if `isDone` is still false after some seconds of the game's time. */
  async stepUntil(seconds: number, isDone: () => boolean): Promise<boolean> {
    for (let ticks = 0; this.isLoading() || this.postponed.length > 0 || !isDone(); ticks++) {
      if (ticks >= seconds * this.setup.ticksPerSecond) return false;
      await this.stepBeforeFight();
    }
    return true;
  }

  /** Plays one tick of the fight. */
  step(pressKeys: () => void): void {
    this.enter(() => {
      this.frame(pressKeys);
      // In Node, a scene that starts in the middle of a fight gets its files on the same tick.
      this.load();
    });
  }

  destroy(): void {
    const { game } = this;
    game.destroy(true);
    (game as unknown as GameInternals).runDestroy();
    // Phaser's debugging builds keep the latest game here.
    Reflect.deleteProperty(globalThis, 'PHASER_GAME');
  }

  /** Destroys a game whose start has failed. A scene that is half made may fail again, which would hide the first error. */
  abandon(): void {
    try {
      this.destroy();
    } catch {
      this.game.canvas?.remove();
    }
  }

  private takeOver(game: Phaser.Game): void {
    // The player's own keys and mouse must not reach the game, as foekit presses them.
    const nowhere = new EventTarget();
    Object.assign(game.config, {
      inputKeyboardEventTarget: nowhere,
      inputMouse: false,
      inputTouch: false,
      inputWindowEvents: false,
    });
    // Phaser's own start would begin its loop, and would let go of the keys whenever the window loses the focus.
    Object.assign(game, {
      start: () => {
        Object.assign(game, { isRunning: true });
        Object.assign(game.loop, { started: true, running: true, wake: () => {}, sleep: () => {} });
        game.config.postBoot(game);
      },
    });
    const textures = game.textures as unknown as TextureInternals;
    const countTexture = textures.updatePending.bind(textures);
    textures.updatePending = () => {
      if (textures._pending > 1) countTexture();
      else this.finishBooting = countTexture;
    };
    const scenes = game.scene as unknown as SceneInternals;
    for (const method of ['bootScene', 'create'] as const) {
      const original = scenes[method].bind(scenes);
      scenes[method] = (scene) => {
        if (this.isStepping) original(scene);
        else this.postponed.push(() => original(scene));
      };
    }
  }

  private enter<Result>(work: () => Result): Result {
    this.engine.Math.RND = this.random;
    this.isStepping = true;
    try {
      return keepingResources(this.engine, work);
    } finally {
      this.isStepping = false;
    }
  }

  private frame(pressKeys?: () => void): void {
    const { game } = this;
    const { loop } = game;
    // Arcade works out the length of its step in this way. The least bit less would make it miss a step.
    const delta = 1000 * (1 / this.setup.ticksPerSecond);
    const now = performance.now();
    Object.assign(loop, { now, time: now, delta, rawDelta: delta, actualFps: this.setup.ticksPerSecond });
    while (this.postponed.length > 0) this.postponed.shift()?.();
    pressKeys?.();
    game.headlessStep(now, delta);
    Object.assign(loop, { lastTime: now, frame: loop.frame + 1 });
  }

  private async stepBeforeFight(): Promise<void> {
    await this.waitFor(() => !this.isLoading());
    this.call(() => this.frame());
    // A scene may await something in its `create`.
    await Promise.resolve();
  }

  private isLoading(): boolean {
    return this.loaders().length > 0;
  }

  /** The loaders that are at work. */
  private loaders(): Phaser.Loader.LoaderPlugin[] {
    return this.game.scene.scenes.flatMap(({ sys }) => {
      const { load } = sys as { load?: Phaser.Loader.LoaderPlugin };
      return load?.isLoading() ? [load] : [];
    });
  }

  /** Takes in the files that have arrived, and asks for more. By itself, a loader asks only when its scene is updated. */
  private load(): void {
    for (let hasMore = true; hasMore; ) {
      for (const loader of this.loaders()) {
        loader.off('loaderror', this.noteFailure).on('loaderror', this.noteFailure);
        loader.update();
      }
      hasMore = this.host.deliverFiles();
      this.refuseFailure();
    }
  }

  private refuseFailure(): void {
    const { failure, host } = this;
    if (!failure) return;
    this.failure = undefined;
    const address = failure.src.startsWith('data:') ? 'a data: address' : JSON.stringify(failure.src);
    const problem = `the asset ${JSON.stringify(failure.key)} could not be loaded from ${address}.`;
    refuse('definition', this.setup.name, `${problem} ${host.explainFailure(failure.src)}`);
  }

  /** Waits in real time, while the game's clock stands still. */
  private async waitFor(isDone: () => boolean): Promise<void> {
    for (let waited = 0; ; waited += POLL_MS) {
      this.load();
      if (isDone()) return;
      if (waited > LONGEST_LOAD_SECONDS * 1000) this.refuseWaiting();
      await new Promise<void>((resolve) => afterRealTime(POLL_MS, resolve));
    }
  }

  private refuseWaiting(): never {
    const problem = `its files have not finished loading after ${LONGEST_LOAD_SECONDS} seconds.`;
    const scenes = this.loaders().map(({ systems }) => JSON.stringify(systems.settings.key));
    const mend = `Look for a file in the preload of ${scenes.join(', ') || 'a scene'} whose loading never ends.`;
    return refuse('definition', this.setup.name, `${problem} ${mend}`);
  }
}
