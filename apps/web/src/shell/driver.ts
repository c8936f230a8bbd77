import { AGENT_DRIVER_ID, type TDriverId } from '@holdfast/interface/session';
import { storedText } from '../ui/stored-text.js';

const stored = storedText('sessionStorage', 'driver');
if (!stored.get()) stored.set(`web-${Math.random().toString(36).slice(2, 6)}`);

/** What this tab signs its turns and answers with. It is for display, and grants nothing. */
export const driverId: TDriverId = stored.get();

/** What to call a driver. */
export function nameOfDriver(id: TDriverId): string {
  if (id === driverId) return 'You';
  return id === AGENT_DRIVER_ID ? 'The agent' : id;
}
