// JavaScript engines round Math.sin, Math.atan2 and Math.hypot differently. These replacements use only operations that
// all engines round alike.

const HALF_PI = Math.PI / 2;

/** The sine of an angle. Unlike `Math.sin`, it gives exactly the same result in every JavaScript engine. */
export function sin(radians: number): number {
  const halfTurns = Math.round(radians / Math.PI);
  const x = radians - halfTurns * Math.PI;
  let series = 1;
  for (let n = 20; n > 0; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  return halfTurns % 2 === 0 ? x * series : -x * series;
}

/** The cosine of an angle. Unlike `Math.cos`, it gives exactly the same result in every JavaScript engine. */
export function cos(radians: number): number {
  return sin(radians + HALF_PI);
}

/** The angle of (x, y), from -π to π. Unlike `Math.atan2`, it gives exactly the same result in every engine. */
export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const across = Math.abs(x);
  const up = Math.abs(y);
  const acute = up > across ? HALF_PI - atanUpToOne(across / up) : atanUpToOne(up / across);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** The length of (x, y). Unlike `Math.hypot`, it gives exactly the same result in every JavaScript engine. */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

function atanUpToOne(slope: number): number {
  // The series converges slowly near 1, so the angle is halved twice first.
  const half = slope / (1 + hypot(1, slope));
  const quarter = half / (1 + hypot(1, half));
  let series = 0;
  for (let n = 21; n > 0; n -= 2) series = 1 / n - series * quarter * quarter;
  return 4 * quarter * series;
}
