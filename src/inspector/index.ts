export { type InspectGameOptions, inspectGame } from './game/inspect-game.js';
export { type Inspector, type InspectorOptions, mountInspector } from './mount.js';
export { type Timeline, type TimelineOptions, timeline } from './timeline.js';
