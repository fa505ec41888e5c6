import { patrolContest } from '../patrol/crowd.mjs';

export default ({ quick }) => patrolContest({ peer: 'switch', aim: 0.7, ticks: quick ? 300 : 30, quick });
