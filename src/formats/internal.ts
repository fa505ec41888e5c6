export { isMovingAiMap } from './moving-ai.js';
