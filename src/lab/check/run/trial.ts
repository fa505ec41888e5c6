import { isFoekitError } from '../../../core/index.js';
import {
  type FightSetup,
  type GameSpec,
  type GameTraceEntry,
  type Input,
  isStaged,
  type LiveGame,
  type Mismatch,
  mismatchIn,
  type SavedState,
  type StagedGame,
} from '../../../game/internal.js';
import { type BotName, resolveBot } from '../../bots/index.js';
import { listed } from '../../words.js';
import { type Finding, PATH_SEPARATOR } from '../finding.js';
import { addKindOf, type KindInfo } from '../subject.js';
import { findDifference, type TickOutput } from './blame.js';
import { type Coverage, CoverageTracker } from './coverage.js';
import { FlickerDetector } from './flicker.js';
import { SKEWS, withSkewedClocks } from './outside.js';
import { type Nondeterminism, RewindChecker } from './rewinder.js';
import type { InterventionContext, Intervention } from './staging.js';

/** How one run is played. */
export interface RunConfig extends InterventionContext {
  readonly start: FightSetup & { readonly seed: number };
  readonly bot: BotName;
  readonly staging: Intervention;
}

/** A world's run goes on for this many seconds after it is won or lost, to see the deaths. */
const SECONDS_AFTER_OUTCOME = 2;

/** One short run, watched. */
export class CheckRun {
  /** How many ticks it has played for the first time. */
  ticks = 0;
  game: LiveGame | undefined;
  private traced: GameTraceEntry[] = [];
  private isReplaying = false;
  private nondeterminism: Nondeterminism | undefined;
  private mismatch: Mismatch | undefined;
  private readonly tracker: CoverageTracker;
  private readonly flickers: FlickerDetector;

  /** In a game of the user's own, each kind with a brain is added to `subjects` when it first appears. */
  constructor(
    private readonly definition: GameSpec,
    private readonly config: RunConfig,
    private readonly kindInfos: KindInfo[],
    private readonly coverage: Coverage,
  ) {
    this.tracker = new CoverageTracker(kindInfos, coverage);
    this.flickers = new FlickerDetector(definition.ticksPerSecond);
  }

  async run(): Promise<Finding[]> {
    const { name } = this.definition;
    const findings: (Finding & { readonly tick: number })[] = [];
    try {
      const game = await this.definition.start({ ...this.config.start, trace: (entry) => this.onTrace(entry) });
      this.game = game;
      await (isStaged(game) ? this.runWorld(game) : this.runOwnGame(game));
    } catch (error) {
      this.mismatch = mismatchIn(error);
      // A scene that cannot start as it was asked to is bad input, and what is not our error is not a hook's.
      if (!isFoekitError(error) || (error.kind !== 'hook' && !this.game && !this.mismatch)) throw error;
      if (!this.mismatch) findings.push(errorFinding(error, name, this.game?.tick ?? 0));
    } finally {
      this.game?.close?.();
    }
    if (this.nondeterminism) findings.push(nondeterminismFinding(this.nondeterminism, name));
    const hero = this.kindInfos.find(({ isHero }) => isHero);
    const isInHeroBrain = ({ where }: Finding): boolean => hero?.parts.some((part) => part.where === where) ?? false;
    findings.push(...this.flickers.findings.filter((finding) => !isInHeroBrain(finding)));

    const { start, bot, staging } = this.config;
    const description = staging.about && this.game?.setHealth ? `, with ${staging.about}` : '';
    const inRun = findings.map((finding) => ({
      ...finding,
      message: `at tick ${finding.tick} (seed ${start.seed}, ${bot} bot${description}), ${finding.message}`,
      seed: start.seed,
      bot,
    }));
    if (!this.mismatch) return inRun;
    // It may have been found with random inputs before the run began, so it names no seed or bot.
    const { kind = name, message, tick } = this.mismatch;
    return [...inRun, { rule: 'outside-state', severity: 'error', where: kind, message, tick }];
  }

  private async runWorld(world: StagedGame): Promise<void> {
    const start = world.staging.savedState();
    const bot = resolveBot(this.config.bot, this.definition).start(world);
    const checker = new RewindChecker(world, (input) => this.play(world, input));
    let lastTick = this.config.ticks;
    while (this.ticks < lastTick) {
      this.ticks++;
      if (this.nondeterminism) this.play(world, bot(world) as Input);
      else checker.step(bot(world) as Input);
      this.noteFinishedBrains(world);
      if (world.outcome) lastTick = Math.min(lastTick, this.ticks + SECONDS_AFTER_OUTCOME * this.definition.ticksPerSecond);
      if (this.nondeterminism || !(checker.isFull || this.ticks === lastTick)) continue;
      this.isReplaying = true;
      this.nondeterminism = checker.compare();
      this.isReplaying = false;
    }
    this.nondeterminism = (await this.compareStarts(start)) ?? this.nondeterminism;
  }

  /** Such a game is not played past its outcome, as it may then go on to a menu in which it lists no actors. */
  private async runOwnGame(game: LiveGame): Promise<void> {
    for (const entry of this.traced.splice(0)) this.onTrace(entry);
    const bot = resolveBot(this.config.bot, this.definition).start(game);
    while (this.ticks < this.config.ticks && !game.outcome) {
      this.ticks++;
      const answer = bot(game);
      this.play(game, answer instanceof Promise ? await answer : answer);
      this.noteFinishedBrains(game);
    }
    this.mismatch = await game.verifier?.findMismatch();
  }

  private noteFinishedBrains({ actors }: LiveGame): void {
    for (const { kind, brain, health } of actors) if (health > 0 && brain?.done) this.coverage.finishedAlive.add(kind);
  }

  private play(game: LiveGame, input: Input): TickOutput {
    this.traced = [];
    if (game.setHealth) this.config.staging.beforeTick?.(game, this.config);
    const effects = game.step(input);
    return [...this.traced, ...effects];
  }

  private onTrace(entry: GameTraceEntry): void {
    const { game } = this;
    const actor = game?.actor(entry.actor);
    this.traced.push(entry);
    if (!this.definition.catalog) {
      // The entries of the start are heard again once there is a game in which to look their actors up.
      if (!game) return;
      if (actor) addKindOf(this.kindInfos, game, actor);
    }
    if (!this.isReplaying) this.flickers.follow(entry, this.tracker.follow(entry, actor?.health !== 0));
  }

  /** No rewind goes back before the start, so the hooks that run there are compared by starting twice. */
  private async compareStarts(first: SavedState): Promise<Nondeterminism | undefined> {
    for (const skew of SKEWS) {
      const { starting, read } = withSkewedClocks(skew, (read) => ({ starting: this.definition.start(this.config.start), read }));
      const state = ((await starting) as StagedGame).staging.savedState();
      const found = findDifference(
        { state: first, output: [] },
        { state, output: [] },
        first.actors.map(({ id }) => id),
      );
      if (found || read.size === 0) return found && { ...found, tick: 0, read: [...read], states: [] };
    }
    return undefined;
  }
}

function errorFinding(error: Error, scene: string, tick: number): Finding & { tick: number } {
  const [, where = scene, problem = error.message] = /^(.*?): (.*)$/s.exec(error.message) ?? [];
  const advice = error.cause === undefined ? '' : `${/[.?!]$/.test(problem) ? '' : '.'} Mend that code.`;
  // The finding gives the tick itself.
  return {
    rule: 'hook-threw',
    severity: 'error',
    where: where.replace(/ › tick \d+/, ''),
    message: problem + advice,
    tick,
    error,
  };
}

function nondeterminismFinding({ actor, what, tick, read, states }: Nondeterminism, scene: string): Finding & { tick: number } {
  const who = actor
    ? `${actor.kind} ${actor.id}${states.length > 0 ? ` in ${states.join(PATH_SEPARATOR)}` : ''}`
    : 'the scene';
  const cause =
    read.length > 0
      ? `The run calls ${listed(read)}. Use the "random" and "time" that hooks are given.`
      : 'It goes by something that a rewind does not restore, such as a variable outside a hook. Keep that in "memory", and replace lists there whole.';
  const message = `${who} came out differently when played again: ${what}. ${cause}`;
  return { rule: 'outside-state', severity: 'error', where: actor?.kind ?? scene, message, tick };
}
