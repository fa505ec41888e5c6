// Makes a Phaser game, and steps it in place of Phaser's own loop.
import type Phaser from 'phaser';
import { refuse, streamFor } from '../../core/index.js';
import { afterRealTime, runningEnvironment, stepDuringStart } from '../../game/internal.js';
import type { PhaserHost, PhaserModule } from './host.js';
import { keepingResources } from './resources.js';

export interface StepperSetup {
  readonly name: string;
  readonly config: Phaser.Types.Core.GameConfig;
  readonly seed: number;
  readonly ticksPerSecond: number;
}

/** These members of Phaser's classes are marked as private in Phaser's types. */
type GameInternals = { runDestroy(): void };
interface TextureInternals {
  /** How many of Phaser's own textures have yet to load. */
  readonly _pending: number;
  /** Phaser calls this as each of those textures loads, and the last call starts the game. */
  updatePending(): void;
}
type SceneInternals = Record<'bootScene' | 'create', (scene: Phaser.Scene) => void> & {
  readonly _queue: readonly unknown[];
  readonly _pending: readonly unknown[];
};

const POLL_MS = 4;
const MAX_LOAD_SECONDS = 25;
/** If scenes go on starting one another, waiting for them ends after this many seconds of game time. */
const MAX_SCENE_START_SECONDS = 5;

/**
 * Stands in for the renderer in a step. Phaser moves its cameras and sorts its sprites while it renders, and games
 * depend on both. The pointer finds the topmost sprite in the camera's list of what was drawn.
 */
const NO_DRAWING = {
  render(_: Phaser.Scene, children: Phaser.GameObjects.GameObject[], camera: Phaser.Cameras.Scene2D.Camera): void {
    camera.renderList = children;
  },
} as unknown as Phaser.Renderer.Canvas.CanvasRenderer;

export class GameStepper {
  readonly game: Phaser.Game;
  /** This game's `Phaser.Math.RND`. */
  readonly random: Phaser.Math.RandomDataGenerator;
  /**
   * The work that Phaser wanted to do when its files arrived. It is left for the next step, so that the game's code
   * runs on the same tick however long the files take.
   */
  private readonly postponed: (() => void)[] = [];
  private failedFile: Pick<Phaser.Loader.File, 'key' | 'src'> | undefined;
  private readonly onLoadError = ({ key, src }: Phaser.Loader.File): void => {
    this.failedFile ??= { key, src };
  };
  /** Starts the game. It is set once Phaser's own textures have loaded. */
  private finishBooting: (() => void) | undefined;
  private isStepping = false;
  private stepsBeforeFight = 0;

  constructor(
    private readonly phaser: PhaserModule,
    private readonly host: PhaserHost,
    readonly setup: StepperSetup,
  ) {
    const { config, seed } = setup;
    const preBoot = (game: Phaser.Game): void => {
      this.takeOver(game);
      host.prepare(game, phaser);
      config.callbacks?.preBoot?.(game);
    };
    this.game = new phaser.Game({
      ...config,
      ...(!host.isShown && { audio: { noAudio: true } }),
      seed: [String(seed)],
      banner: false,
      callbacks: { ...config.callbacks, preBoot },
    });
    this.random = phaser.Math.RND;
  }

  /** Starts the game's first scenes, and waits until they have loaded. */
  async boot(): Promise<void> {
    const { game } = this;
    await this.waitFor(() => this.finishBooting !== undefined);
    this.runBeforeFight(() => {
      this.finishBooting?.();
      game.events.on('prerender', () => game.scene.render(NO_DRAWING));
    });
    await this.waitForScenes();
  }

  /**
   * Runs some of the game's code before the fight. This takes one tick, and the code's random numbers depend only on
   * the seed.
   */
  runBeforeFight<Result>(work: () => Result): Result {
    runningEnvironment()?.reseed(streamFor(this.setup.seed, ++this.stepsBeforeFight));
    return stepDuringStart(() => this.runGameCode(work));
  }

  /** Steps the game until no scene is loading or waiting to start. */
  async waitForScenes(): Promise<void> {
    const { _queue, _pending } = this.game.scene as unknown as SceneInternals;
    const { START, CREATING } = this.phaser.Scenes;
    const isStarting = ({ sys }: Phaser.Scene): boolean =>
      sys.settings.status >= START && sys.settings.status <= CREATING;
    await this.stepBeforeFight();
    await this.stepUntil(
      MAX_SCENE_START_SECONDS,
      () => _queue.length + _pending.length === 0 && !this.game.scene.scenes.some(isStarting),
    );
  }

  /**
   * Steps the game before its fight. Returns false if `isDone` is still false after some seconds of the game's time.
   */
  async stepUntil(seconds: number, isDone: () => boolean): Promise<boolean> {
    for (let ticks = 0; this.isLoading() || this.postponed.length > 0 || !isDone(); ticks++) {
      if (ticks >= seconds * this.setup.ticksPerSecond) return false;
      await this.stepBeforeFight();
    }
    return true;
  }

  /** Plays one tick of the fight. */
  step(pressKeys: () => void): void {
    this.runGameCode(() => {
      this.runFrame(pressKeys);
      // In Node, a scene that starts in the middle of a fight gets its files on the same tick.
      this.updateLoaders();
    });
  }

  destroy(): void {
    const { game } = this;
    game.destroy(true);
    (game as unknown as GameInternals).runDestroy();
    // Phaser's debugging builds keep the latest game here.
    Reflect.deleteProperty(globalThis, 'PHASER_GAME');
  }

  /**
   * Destroys a game whose start has failed. A scene that is half made may fail again, which would hide the first error.
   */
  destroyAfterFailure(): void {
    try {
      this.destroy();
    } catch {
      this.game.canvas?.remove();
    }
  }

  /** Disconnects a new game from the real keyboard, mouse and loop, and makes its scenes start only during a step. */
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

  private runGameCode<Result>(work: () => Result): Result {
    this.phaser.Math.RND = this.random;
    this.isStepping = true;
    try {
      return keepingResources(this.phaser, work);
    } finally {
      this.isStepping = false;
    }
  }

  private runFrame(pressKeys?: () => void): void {
    const { game } = this;
    const { loop } = game;
    // Arcade works out the length of its own step with this expression. A value that was even slightly smaller would
    // make Arcade miss a step.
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
    this.runBeforeFight(() => this.runFrame());
    // A scene may await something in its `create`.
    await Promise.resolve();
  }

  private isLoading(): boolean {
    return this.busyLoaders().length > 0;
  }

  /** The scenes' loaders that are still loading files. */
  private busyLoaders(): Phaser.Loader.LoaderPlugin[] {
    return this.game.scene.scenes.flatMap(({ sys }) => {
      const { load } = sys as { load?: Phaser.Loader.LoaderPlugin };
      return load?.isLoading() ? [load] : [];
    });
  }

  /**
   * Hands the files that have arrived to the loaders, and lets the loaders ask for more. By itself, a loader asks only
   * when its scene is updated.
   */
  private updateLoaders(): void {
    for (let hasMore = true; hasMore; ) {
      for (const loader of this.busyLoaders())
        loader.off('loaderror', this.onLoadError).on('loaderror', this.onLoadError).update();
      hasMore = this.host.deliverFiles();
      this.throwIfLoadFailed();
    }
  }

  private throwIfLoadFailed(): void {
    const { failedFile, host } = this;
    if (!failedFile) return;
    this.failedFile = undefined;
    const address = failedFile.src.startsWith('data:') ? 'a data: address' : JSON.stringify(failedFile.src);
    const problem = `the asset ${JSON.stringify(failedFile.key)} could not be loaded from ${address}.`;
    refuse('definition', this.setup.name, `${problem} ${host.explainFailure(failedFile.src)}`);
  }

  /** Waits in real time, while the game's clock stands still. */
  private async waitFor(isDone: () => boolean): Promise<void> {
    for (let waited = 0; ; waited += POLL_MS) {
      this.updateLoaders();
      if (isDone()) return;
      if (waited > MAX_LOAD_SECONDS * 1000) this.throwLoadTimeout();
      await new Promise<void>((resolve) => afterRealTime(POLL_MS, resolve));
    }
  }

  private throwLoadTimeout(): never {
    const problem = `its files have not finished loading after ${MAX_LOAD_SECONDS} seconds.`;
    const scenes = this.busyLoaders().map(({ systems }) => JSON.stringify(systems.settings.key));
    const advice = `Look for a file in the preload of ${scenes.join(', ') || 'a scene'} whose loading never ends.`;
    return refuse('definition', this.setup.name, `${problem} ${advice}`);
  }
}
