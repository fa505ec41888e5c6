// Positions and boxes in an engine whose sprites have parents. They are worked out afresh, because an engine's own
// matrices can be a frame old.
import { cos, sin } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Rect } from '../world/index.js';
import { boxAround } from './shapes.js';

/** A sprite's place within its parent. */
export interface Placed {
  readonly pos?: Point;
  readonly scale?: Point;
  readonly parent: Placed | null;
}

const ZERO: Point = { x: 0, y: 0 };
const ONE: Point = { x: 1, y: 1 };

const times = (a: Point, b: Point): Point => ({ x: a.x * b.x, y: a.y * b.y });

function turned(point: Point, radians: number): Point {
  if (radians === 0) return point;
  const [across, down] = [cos(radians), sin(radians)];
  return { x: point.x * across - point.y * down, y: point.x * down + point.y * across };
}

export class Transforms<Node extends Placed> {
  /** @param isScaledLast Whether the engine turns a sprite before it scales it. Most scale it first. */
  constructor(
    private readonly radiansOf: (node: Node) => number,
    private readonly isScaledLast = false,
  ) {}

  /** Returns where a point of a sprite is in the world. */
  toWorld(node: Node | null, point = ZERO, radians = node ? this.radiansOf(node) : 0): Point {
    if (!node) return point;
    const { pos = ZERO, scale = ONE } = node;
    const { x, y } = this.isScaledLast ? times(turned(point, radians), scale) : turned(times(point, scale), radians);
    return this.toWorld(node.parent as Node | null, { x: pos.x + x, y: pos.y + y });
  }

  /** The sprite's own rotation is left out, so that a sprite can spin without its body growing and shrinking. */
  boxOf(node: Node, outline: readonly Point[]): Rect {
    return boxAround(outline.map((point) => this.toWorld(node, point, 0)));
  }

  /** Returns the `pos` that a sprite has once it has moved by a distance in the world. */
  movedBy(node: Node, dx: number, dy: number): [x: number, y: number] {
    const [pos, { x, y }] = [node.pos ?? ZERO, this.distanceWithin(node.parent as Node | null, { x: dx, y: dy })];
    return [pos.x + x, pos.y + y];
  }

  /**
   * Returns the box, in a sprite's own coordinates, that has a given size in the world. It shares its centre with the box
   * around `outline`, or else the middle of its bottom edge. There is no such box while the sprite's scale is 0.
   */
  fitted(
    node: Node,
    outline: readonly Point[],
    worldWidth: number,
    worldHeight: number,
    isCentred: boolean,
  ): Rect | undefined {
    let scale = ONE;
    for (let each: Placed | null = node; each; each = each.parent) scale = times(scale, each.scale ?? ONE);
    if (!scale.x || !scale.y) return undefined;
    const [box, width, height] = [boxAround(outline), worldWidth / Math.abs(scale.x), worldHeight / Math.abs(scale.y)];
    const top = box.top + (box.height - height) / (isCentred ? 2 : 1);
    return { left: box.left + (box.width - width) / 2, top, width, height };
  }

  private distanceWithin(node: Node | null, distance: Point): Point {
    if (!node) return distance;
    const [outer, radians] = [this.distanceWithin(node.parent as Node | null, distance), -this.radiansOf(node)];
    const { x, y } = node.scale ?? ONE;
    const inverse = { x: x && 1 / x, y: y && 1 / y };
    return this.isScaledLast ? turned(times(outer, inverse), radians) : times(turned(outer, radians), inverse);
  }
}
