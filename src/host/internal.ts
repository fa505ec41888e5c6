// What the adapters use of the host. It is not published.

export { checkAnimationsOf } from './animations.js';
export type { HostedFoe } from './foe.js';
export { COMMON_OPTIONS } from './host.js';
export { type BulletPen, checkBulletLooks, cssOf, drawBullets, drawPlain, frameDue, plainColour } from './looks.js';
export { sceneHost, sceneSettings } from './scene.js';
export type { SceneSolids } from './scene-walls.js';
export { boxAround, cornersOf, ROUNDING } from './shapes.js';
export { Transforms } from './transforms.js';
