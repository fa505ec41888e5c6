export { BUILT_IN_BOTS, checkedBot, declaredBots } from './bots.js';
export { Buttons, checkedPoint, type Held, loadInputs, POINTER, POSITIONS, saveInputs } from './buttons.js';
export * from './game.js';
export { afterRealTime, stepDuringStart } from './own/environment.js';
export { CONTACT, OTHER } from './own/events.js';
export { gapBetween, isFoe } from './own/frame.js';
export { GAME_REPLAY_FORMAT } from './own/replay.js';
export * from './tools.js';
export { finish, type Waiting } from './waiting.js';
