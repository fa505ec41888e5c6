export { type PropConfig, type PropKind, prop } from './kind.js';
export { loadPhysics, type PhysicsConfig, physics } from './plugin.js';
export { type Prop, type PropPlacement, type Props, propsOf } from './props.js';
export { physicsScatter } from './scatter.js';
