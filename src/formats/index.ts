export { parseMovingAiMap } from './moving-ai.js';
