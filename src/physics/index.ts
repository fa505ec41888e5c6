export { loadPhysics } from './rapier.js';
