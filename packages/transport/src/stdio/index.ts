/**
 * Sessions over standard input and output, or any other pair of Node streams.
 * @module transport/stdio
 */
export { connectStdio, type IConnectStdioOptions } from './connect-stdio.js';
export { type IServeStdioOptions, type IStdioOptions, serveStdio } from './serve-stdio.js';
export { type IStreamDuplexOptions, streamDuplex } from './stream-duplex.js';
