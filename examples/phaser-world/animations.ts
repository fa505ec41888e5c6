// The game's Phaser animations, as plain data. Phaser makes its animations from these, and the kinds make their clips.

/** Each animation has a sheet of its own, with the same key. A number in `durations` is one frame's milliseconds. */
const animation = (key: string, durations: readonly number[], options: { repeat?: number; yoyo?: boolean } = {}) => ({
  key,
  frames: durations.map((duration, frame) => ({ key, frame, duration })),
  ...options,
});
const loop = (key: string, count: number, duration: number) =>
  animation(key, Array(count).fill(duration), { repeat: -1 });

export const beetleBite = animation('beetle-attack', [150, 150, 250, 120, 200, 300]);
export const mothFly = loop('moth-fly', 8, 55);
export const mothDeath = animation('moth-dead', [120, 120, 120, 120]);
export const mothFlare = animation('moth-flare', [90, 90, 90, 260], { yoyo: true });

/** A key is the name of a kind, and then the name of one of its clips or states. */
export const ANIMATIONS = [
  loop('hero-stand', 6, 160),
  loop('hero-run', 8, 60),
  animation('hero-jump', [100]),
  animation('hero-fall', [100]),
  loop('hero-roll', 6, 40),
  animation('hero-dead', [90, 90, 90, 90]),
  loop('beetle-idle', 4, 200),
  loop('beetle-walk', 6, 90),
  beetleBite,
  animation('beetle-hurt', [150, 150]),
  animation('beetle-dead', [80, 80, 80, 80]),
  mothFly,
  mothFlare,
  mothDeath,
];
