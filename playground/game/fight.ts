import { type Timeline, timeline } from 'foekit/inspector';
import type { Bot } from 'foekit/lab';
import type { Point } from 'foekit/level';
import type { Effect, Input, Rect, View, World } from 'foekit/world';
import { viewBetween } from './between.js';
import { botsOf } from './bots.js';

/** What a fight needs of the page. */
export interface Audience {
  nextInput(): Input;
  /** The part of the level that can be seen. */
  areaAround(hero: Point): Rect;
  react(effects: readonly Effect[], view: View, before: View): void;
  /** The world is somewhere else in time, without having played up to there. */
  jumped(): void;
  failed(error: unknown): void;
}

/** The world goes on for this long behind the banner. Any longer, and idle time would push the fight out of the history. */
const AFTERMATH_TICKS = 150;
/** With more actors than this, only those on screen are viewed. */
const CROWD = 300;

/** A world on a timeline, played by the player or by a bot, and seen between its last two ticks. */
export class Fight {
  readonly timeline: Timeline;
  botName: string | undefined;
  private bot: Bot | undefined;
  private viewed: World;
  private before: View;
  private latest: View;
  /** What the latest view is of, if it is of a crowd. */
  private area: Rect | undefined;
  private aftermath = 0;

  constructor(
    world: World,
    private readonly audience: Audience,
  ) {
    this.timeline = timeline(world, {
      input: () => this.nextInput(),
      onStep: (effects) => this.stepped(effects),
      onError: (error) => audience.failed(error),
    });
    this.viewed = world;
    this.latest = this.viewNow();
    this.before = this.latest;
  }

  get world(): World {
    return this.timeline.world;
  }

  get isInThePast(): boolean {
    return this.world.tick < this.timeline.last;
  }

  /** Without a name, the player takes over. */
  handOver(botName: string | undefined): void {
    this.botName = botName;
    this.bot = undefined;
  }

  view(): View {
    const { world } = this;
    if (world !== this.viewed || world.tick !== this.latest.tick) this.look(false);
    else if (this.isReframed()) this.before = this.latest = this.viewNow();
    return viewBetween(this.before, this.latest, this.timeline.blend);
  }

  private nextInput(): Input {
    const { world } = this;
    // This is taken either way, so that presses do not pile up while a bot plays.
    const input = this.audience.nextInput();
    if (world.outcome) return {};
    if (!this.botName) return input;
    if (world !== this.viewed) this.bot = undefined;
    this.bot ??= botsOf(world.scene).get(this.botName)?.(world);
    // A file or an edit can bring a scene that does not declare this bot.
    if (!this.bot) this.handOver(undefined);
    return this.bot ? this.bot(world) : input;
  }

  private stepped(effects: readonly Effect[]): void {
    const { world, viewed, latest } = this;
    const follows = world === viewed && world.tick === latest.tick + 1;
    this.look(follows);
    this.aftermath = world.outcome ? this.aftermath + 1 : 0;
    if (this.aftermath % AFTERMATH_TICKS === AFTERMATH_TICKS - 1) this.timeline.paused = true;
    this.audience.react(effects, this.latest, this.before);
  }

  private look(follows: boolean): void {
    if (this.world !== this.viewed) this.bot = undefined;
    this.viewed = this.world;
    if (!follows) this.audience.jumped();
    const view = this.viewNow();
    this.before = follows ? this.latest : view;
    this.latest = view;
  }

  private viewNow(): View {
    const { world, audience } = this;
    this.area = world.actors.length > CROWD ? audience.areaAround(world.hero) : undefined;
    return world.view(this.area);
  }

  /** The window can change its shape while no tick is taken. */
  private isReframed(): boolean {
    const { area, audience, world } = this;
    const wanted = area && audience.areaAround(world.hero);
    return wanted?.width !== area?.width || wanted?.height !== area?.height;
  }
}
