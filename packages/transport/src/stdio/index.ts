/**
 * Sessions over standard input and output, or any other pair of Node streams.
 * @module stdio
 */
export { connectStdio, type IConnectStdioOptions } from './connect-stdio.js';
export { type IServeStdioOptions, serveStdio } from './serve-stdio.js';
export { streamDuplex } from './stream-duplex.js';
