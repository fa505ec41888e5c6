import { cos, hypot, sin } from '../core/index.js';
import { MOST_PROPS, type PropState } from './state.js';
import type { PropStore } from './store.js';

/** How fast a piece at the very side flies outward, beside the speed at which it rises. */
const OUTWARD = { least: 2, most: 6 };
const MOST_SPIN = 12;

/** Replaces a breakable prop by its pieces. In a world that is full, it leaves only as many as fit. */
export function shatter(store: PropStore, prop: PropState): void {
  const { world } = store;
  const { random } = world;
  const { width, height, breaks } = prop.figures;
  if (!breaks) return;
  store.remove(prop.id);
  world.emit('break', prop.kind.name, { id: 0, x: prop.x, y: prop.y, facing: 1 });

  const { pieces: of, slowest, fastest } = breaks;
  const [cosine, sine] = [cos(prop.angle), sin(prop.angle)];
  for (let i = 0; i < of * of && store.byId.size < MOST_PROPS; i++) {
    const piece = { column: i % of, row: Math.floor(i / of), of };
    const across = ((piece.column + 0.5) / of - 0.5) * width;
    const down = ((piece.row + 0.5) / of - 0.5) * height;
    const dx = across * cosine - down * sine;
    const dy = across * sine + down * cosine;
    const speed = random.between(slowest, fastest);
    // From above there is no up, so all of the burst goes outward.
    const outward = world.isTopDown
      ? speed / (hypot(dx, dy) || 1)
      : random.between(OUTWARD.least, OUTWARD.most) / (Math.max(width, height) / 2);
    const velocity = { vx: dx * outward, vy: world.isTopDown ? dy * outward : -speed };
    const pose = { x: prop.x + dx, y: prop.y + dy, angle: prop.angle, spin: random.between(-MOST_SPIN, MOST_SPIN) };
    store.add(store.draft(prop.kind, prop.set, { ...pose, ...velocity }, piece));
  }
}
