/**
 * Repeats the calls of any link while its store is failing. It loads none of the protocol, so it suits a local app too.
 * @module transport/outages
 */
export { type IOutageOptions, outlastOutages } from '../client/outlast-outages.js';
