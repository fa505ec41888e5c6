import { patrolContest } from '../patrol/crowd.mjs';

export default ({ quick }) => patrolContest({ peer: 'yuka', aim: 1, ticks: quick ? 300 : 30, quick });
