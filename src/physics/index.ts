// `foekit/physics` adds rigid props, such as crates and balls, to a world. They are simulated by Rapier.
export { type PropConfig, type PropKind, prop } from './kind.js';
export { loadPhysics, type PhysicsConfig, physics } from './plugin.js';
export { type Prop, type PropPlacement, type Props, propsOf } from './props.js';
export { physicsScatter } from './scatter.js';
