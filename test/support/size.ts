/** The size of a bulk sample: `quick` in "npm test", and `full` in "npm run test:long". */
export const sized = (quick, full) => (process.env.FOEKIT_LONG ? full : quick);
