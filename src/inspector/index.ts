// The in-page debugger. A timeline steps and rewinds a fight, and a panel shows what each actor decides and why.
export { type InspectGameOptions, inspectGame } from './game/inspect-game.js';
export { type Inspector, type InspectorOptions, mountInspector } from './mount.js';
export { type Timeline, type TimelineOptions, timeline } from './timeline.js';
