// What the adapters use of the host. It is not published.
export { COMMON_OPTIONS } from './host.js';
