import { isFoekitError } from '../../../core/index.js';
import {
  type Input,
  type StartOptions,
  TICKS_PER_SECOND,
  type World,
  type WorldTraceEntry,
} from '../../../world/index.js';
import type { SceneSpec } from '../../../world/internal.js';
import { type BotName, bots } from '../../bots/index.js';
import { listed } from '../../words.js';
import { type Finding, SEPARATOR } from '../finding.js';
import type { Subject } from '../subject.js';
import { blame, type SavedState, type Shown, stateOf } from './blame.js';
import { type Sightings, Tracker } from './coverage.js';
import { FlickerWatch } from './flicker.js';
import { SKEWS, skewed } from './outside.js';
import { type Divergence, Rewinder } from './rewinder.js';
import type { Stage, Staging } from './staging.js';

/** How one run is played. */
export interface Plan extends Stage {
  readonly start: StartOptions & { readonly seed: number };
  readonly bot: BotName;
  readonly staging: Staging;
}

/** A run goes on for this long after it is won or lost, to see the deaths. */
const AFTERMATH = 2 * TICKS_PER_SECOND;

/** One short run, watched. */
export class Trial {
  /** How many ticks it has played for the first time. */
  ticks = 0;
  private world: World | undefined;
  private traced: WorldTraceEntry[] = [];
  private isReplaying = false;
  private divergence: Divergence | undefined;
  private readonly tracker: Tracker;
  private readonly flickers = new FlickerWatch();

  constructor(
    private readonly scene: SceneSpec,
    private readonly plan: Plan,
    private readonly subjects: readonly Subject[],
    private readonly seen: Sightings,
  ) {
    this.tracker = new Tracker(subjects, seen);
  }

  async run(): Promise<Finding[]> {
    const findings: (Finding & { readonly tick: number })[] = [];
    try {
      this.world = await this.scene.start({ ...this.plan.start, trace: (entry) => this.hear(entry) });
      const start = stateOf(this.world);
      this.playOut(this.world);
      this.divergence = (await this.startAgain(start)) ?? this.divergence;
    } catch (error) {
      // A scene that cannot start as it was asked to is bad input, and what is not our error is not a hook's.
      if (!isFoekitError(error) || (error.kind !== 'hook' && !this.world)) throw error;
      findings.push(thrown(error, this.scene.name, this.world?.tick ?? 0));
    }
    if (this.divergence) findings.push(strayed(this.divergence, this.scene.name));
    const hero = this.subjects.find(({ isHero }) => isHero);
    const isHeros = ({ where }: Finding): boolean => hero?.parts.some((part) => part.where === where) ?? false;
    findings.push(...this.flickers.findings.filter((finding) => !isHeros(finding)));

    const { start, bot, staging } = this.plan;
    const run = `seed ${start.seed}, ${bot} bot${staging.about ? `, with ${staging.about}` : ''}`;
    return findings.map((finding) => ({
      ...finding,
      message: `at tick ${finding.tick} (${run}), ${finding.message}`,
      seed: start.seed,
      bot,
    }));
  }

  private playOut(world: World): void {
    const bot = bots[this.plan.bot](world);
    const rewinder = new Rewinder(world, (input) => this.play(world, input));
    let lastTick = this.plan.ticks;
    while (this.ticks < lastTick) {
      this.ticks++;
      if (this.divergence) this.play(world, bot(world));
      else rewinder.step(bot(world));
      for (const { kind, brain, health } of world.actors) if (health > 0 && brain?.done) this.seen.outlived.add(kind);
      if (world.outcome) lastTick = Math.min(lastTick, this.ticks + AFTERMATH);
      if (this.divergence || !(rewinder.isFull || this.ticks === lastTick)) continue;
      this.isReplaying = true;
      this.divergence = rewinder.compare();
      this.isReplaying = false;
    }
  }

  private play(world: World, input: Input): Shown {
    this.traced = [];
    this.plan.staging.meddle?.(world, this.plan);
    const effects = world.step(input);
    return [...this.traced, ...effects];
  }

  private hear(entry: WorldTraceEntry): void {
    this.traced.push(entry);
    if (!this.isReplaying)
      this.flickers.follow(entry, this.tracker.follow(entry, this.world?.actor(entry.actor)?.health !== 0));
  }

  /** No rewind goes back before the start, so the hooks that run there are compared by starting twice. */
  private async startAgain(first: SavedState): Promise<Divergence | undefined> {
    for (const skew of SKEWS) {
      const { starting, read } = skewed(skew, (read) => ({ starting: this.scene.start(this.plan.start), read }));
      const state = stateOf(await starting);
      const found = blame(
        { state: first, shown: [] },
        { state, shown: [] },
        first.actors.map(({ id }) => id),
      );
      if (found || read.size === 0) return found && { ...found, tick: 0, read: [...read], states: [] };
    }
    return undefined;
  }
}

function thrown(error: Error, scene: string, tick: number): Finding & { tick: number } {
  const [, where = scene, problem = error.message] = /^(.*?): (.*)$/s.exec(error.message) ?? [];
  const mend = error.cause === undefined ? '' : `${/[.?!]$/.test(problem) ? '' : '.'} Mend that code.`;
  return { rule: 'hook-threw', severity: 'error', where, message: problem + mend, tick, error };
}

function strayed({ actor, what, tick, read, states }: Divergence, scene: string): Finding & { tick: number } {
  const who = actor
    ? `${actor.kind} ${actor.id}${states.length > 0 ? ` in ${states.join(SEPARATOR)}` : ''}`
    : 'the scene';
  const cause =
    read.length > 0
      ? `The run calls ${listed(read)}. Use the "random" and "time" that hooks are given.`
      : 'It goes by something that a rewind does not restore, such as a variable outside a hook. Keep that in "memory", and replace lists there whole.';
  const message = `${who} came out differently when played again: ${what}. ${cause}`;
  return { rule: 'outside-state', severity: 'error', where: actor?.kind ?? scene, message, tick };
}
