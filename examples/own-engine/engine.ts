// A very small platform engine. It knows nothing of foekit. Distances are in pixels, and a position is a top left corner.

export const TILE = 16;
export const STEPS_A_SECOND = 50;
export const STEP = 1 / STEPS_A_SECOND;
const GRAVITY = 900;

export const MAP = [
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '#......................#',
  '########################',
];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function isInWall({ x, y, width, height }: Box): boolean {
  for (let row = Math.floor(y / TILE); row < (y + height) / TILE; row++)
    for (let column = Math.floor(x / TILE); column < (x + width) / TILE; column++)
      if (MAP[Math.max(row, 0)]?.[column] === '#') return true;
  return false;
}

export abstract class Entity implements Box {
  abstract readonly kind: string;
  vx = 0;
  vy = 0;
  facing = 1;
  health = 1;
  falls = true;
  isOnFloor = false;
  isAtWall = false;

  constructor(
    public x: number,
    public y: number,
    public width: number,
    public height: number,
  ) {}

  get middle(): number {
    return this.x + this.width / 2;
  }

  abstract think(): void;

  /** Moves along each axis in turn, and stops at the edge of a wall. */
  move(): void {
    if (this.falls) this.vy += GRAVITY * STEP;
    this.x += this.vx * STEP;
    this.isAtWall = isInWall(this);
    if (this.isAtWall)
      this.x =
        this.vx > 0 ? Math.floor((this.x + this.width) / TILE) * TILE - this.width : Math.ceil(this.x / TILE) * TILE;
    this.y += this.vy * STEP;
    this.isOnFloor = this.vy > 0 && isInWall(this);
    if (!this.isOnFloor) return;
    this.y = Math.floor((this.y + this.height) / TILE) * TILE - this.height;
    this.vy = 0;
  }
}
