import { GridIndex } from '../../body/internal.js';
import type { Point } from '../../level/index.js';
import type { LiveActor } from './live-actor.js';

/** In tiles. A few bodies fill one. */
const CELL = 1;
/** So few are quicker to go through than to sort into cells. */
const HANDFUL = 12;
/** Covers rounding, and the nudge of a drop through a platform. */
const MARGIN = 0.01;

/** Some of a world's actors, in order of id, who can be found by position. It is all worked out when first asked for. */
export class Company {
  private list: readonly LiveActor[] | undefined = undefined;
  private index: GridIndex<LiveActor> | undefined = undefined;
  private isPlaced = false;
  /** The farthest that any of them reaches from its position, along an axis. */
  private bulk: number | undefined = undefined;
  private stride: number | undefined = undefined;

  constructor(private readonly gather: () => readonly LiveActor[]) {}

  get members(): readonly LiveActor[] {
    this.list ??= this.gather();
    return this.list;
  }

  get isCrowd(): boolean {
    return this.members.length > HANDFUL;
  }

  /** The farthest that any of them went on its last move. It means something only in the hit phase. */
  get longestStride(): number {
    this.stride ??= this.members.reduce((most, actor) => Math.max(most, strideOf(actor)), 0);
    return this.stride;
  }

  forget(): void {
    this.list = undefined;
    this.bulk = undefined;
    this.moved();
  }

  moved(): void {
    this.isPlaced = false;
    this.stride = undefined;
  }

  /** Where they were when this was first asked for since `moved`. */
  byPosition(): GridIndex<LiveActor> {
    this.index ??= new GridIndex(CELL);
    if (!this.isPlaced) this.index.fill(this.members);
    this.isPlaced = true;
    return this.index;
  }

  /** All whose bodies or hurtboxes may be within `reach` of a point along both axes. */
  around(point: Point, reach: number): LiveActor[] {
    this.bulk ??= this.members.reduce((most, actor) => Math.max(most, bulkOf(actor)), 0);
    return this.byPosition().within(point, (reach + this.bulk + MARGIN) * Math.SQRT2);
  }
}

/** How far an actor went on its last move, along the axis that it went farther on. */
export function strideOf({ x, y, fromX, fromY }: LiveActor): number {
  return Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
}

/** How far from its position its body or hurtbox reaches, along an axis. */
export function bulkOf(actor: LiveActor): number {
  const { width, height, hurtWidth, hurtHeight } = actor.build.stats;
  const up = actor.world.isTopDown ? 0 : Math.max(height, hurtHeight);
  return Math.max(width / 2, hurtWidth / 2, up);
}
