import { Socket } from 'node:net';

/** Makes every outgoing connection fail, and ends the process so that no system can carry on quietly. */
export function forbidNetwork(): void {
  Socket.prototype.connect = (): never => {
    console.error(new Error('The system tried to use the network, which the benchmark forbids.'));
    process.exit(1);
  };
}
