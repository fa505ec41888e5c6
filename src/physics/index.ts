export { type PropConfig, type PropKind, prop } from './kind.js';
export { type PhysicsConfig, physics } from './plugin.js';
export { type Prop, type PropPlacement, type Props, propsOf } from './props.js';
export { loadPhysics } from './rapier.js';
export { physicsScatter } from './scatter.js';
