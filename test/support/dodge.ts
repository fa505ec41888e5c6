import { dodge } from 'foekit/lab';

/** Only the table of single attacks. */
export const dodgeAlone = (game, options = {}) => dodge(game, { ...options, isolated: true });
