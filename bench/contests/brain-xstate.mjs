import { patrolContest } from '../patrol/crowd.mjs';

export default ({ quick }) => patrolContest({ peer: 'xstate', aim: 50, ticks: quick ? 150 : 15, rounds: 11, quick });
