import type { Level, Point } from 'foekit/level';
import { clamp, easing } from './maths.js';

/**
 * A level of up to `MAX_TILES` is shown whole, in a view of at least `MIN_TILES`. A larger level scrolls, and shows
 * `SCROLLING_TILES`.
 */
const MIN_TILES = { across: 22, down: 12 };
const MAX_TILES = { across: 39.5, down: 22 };
const SCROLLING_TILES = { across: 31, down: 18 };
/** Room for a sliver of the wall on each side. */
const MARGIN = 0.75;
const FOLLOW_RATE = 5;
/** The camera zooms out to keep at least this many tiles between each of several heroes and the screen's edge. */
const HERO_MARGIN = 4;
const MAX_ZOOM_OUT = 4;

/** Whether a level is small enough to be on screen whole. */
export function isShownWhole({ width, height }: Pick<Level, 'width' | 'height'>): boolean {
  return width + 2 * MARGIN <= MAX_TILES.across && height <= MAX_TILES.down;
}

/** The part of the level that is on screen, in tiles. */
export class Camera {
  left = 0;
  top = 0;
  width = 1;
  height = 1;
  pixelsPerTile = 1;
  private centre: Point | undefined;
  /** How many times the usual number of tiles are shown. */
  private zoomOut = 1;

  constructor(
    private readonly level: Pick<Level, 'width' | 'height'>,
    private readonly isTopDown = false,
  ) {}

  shows({ x, y }: Point, margin: number): boolean {
    const { left, top, width, height } = this;
    return x > left - margin && x < left + width + margin && y > top - margin && y < top + height + margin;
  }

  /** Moves toward a point, or toward the middle of several points, all of which it keeps in view. */
  follow(
    targets: Point | readonly Point[],
    screen: { readonly width: number; readonly height: number },
    dt: number,
  ): void {
    const { level } = this;
    const [xs, ys] = (['x', 'y'] as const).map((axis) => [targets].flat().map((point) => point[axis]));
    const spread = { x: Math.max(...xs) - Math.min(...xs), y: Math.max(...ys) - Math.min(...ys) };
    const target = { x: Math.min(...xs) + spread.x / 2, y: Math.min(...ys) + spread.y / 2 };
    const share = this.centre ? easing(FOLLOW_RATE, dt) : 1;
    const shown = isShownWhole(level) ? { across: level.width + 2 * MARGIN, down: level.height } : SCROLLING_TILES;
    const usualPixels = Math.min(
      screen.width / Math.max(shown.across, MIN_TILES.across),
      screen.height / Math.max(shown.down, MIN_TILES.down),
    );
    const needed = Math.max(
      (Math.min(spread.x + 2 * HERO_MARGIN, level.width) * usualPixels) / screen.width,
      (Math.min(spread.y + 2 * HERO_MARGIN, level.height) * usualPixels) / screen.height,
    );
    this.zoomOut += (clamp(needed, 1, MAX_ZOOM_OUT) - this.zoomOut) * share;
    this.pixelsPerTile = usualPixels / this.zoomOut;
    this.width = screen.width / this.pixelsPerTile;
    this.height = screen.height / this.pixelsPerTile;

    const from = this.centre ?? target;
    const x = from.x + (target.x - from.x) * share;
    const y = from.y + (target.y - from.y) * share;
    this.left =
      level.width <= this.width
        ? (level.width - this.width) / 2
        : clamp(x - this.width / 2, 0, level.width - this.width);
    // In side view, a level that is shorter than the window sits at the bottom, with sky above.
    this.top = Math.min(Math.max(y - this.height / 2, 0), level.height - this.height);
    if (this.isTopDown && this.top < 0) this.top /= 2;
    this.centre = { x, y };
  }
}
