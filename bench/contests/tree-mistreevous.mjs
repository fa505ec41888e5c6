import { patrolContest } from '../patrol/crowd.mjs';

export default ({ quick }) =>
  patrolContest({ ours: 'tree', peer: 'mistreevous', aim: 8, ticks: quick ? 300 : 20, rounds: 11, quick });
