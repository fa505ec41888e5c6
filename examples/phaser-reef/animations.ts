// The game's Phaser animations, as plain data. Phaser makes its animations from these, and crab.ts makes its clips.

/** Each animation has a sheet of its own, with the same key. */
const animation = (
  key: string,
  count: number,
  frameRate: number,
  options: { repeat?: number; yoyo?: boolean } = {},
) => ({
  key,
  frames: Array.from({ length: count }, (_, frame) => ({ key, frame })),
  frameRate,
  ...options,
});

export const ANIMATIONS = {
  diverSwim: animation('diver-swim', 6, 12, { repeat: -1 }),
  diverStab: animation('diver-stab', 3, 24, { yoyo: true }),
  diverGuard: animation('diver-guard', 1, 3),
  crabWalk: animation('crab-walk', 6, 10, { repeat: -1 }),
  crabSpit: animation('crab-spit', 5, 6, { yoyo: true }),
  crabDazed: animation('crab-dazed', 6, 9, { repeat: 3 }),
  crabDead: animation('crab-dead', 5, 8),
  clawRest: animation('claw-rest', 4, 5, { repeat: -1, yoyo: true }),
  clawOpen: animation('claw-open', 6, 8),
  clawShut: animation('claw-shut', 1, 1),
  clawDead: animation('claw-dead', 5, 8),
};
