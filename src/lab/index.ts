export { type Bot, bots } from './bots.js';
