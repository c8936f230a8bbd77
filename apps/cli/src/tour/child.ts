import type { TPrompt } from '@holdfast/interface/session';
import { createTourApp, type IChildReport, INPUTS, SESSION_ID } from './scene.js';

// Listening keeps this process alive until it is killed, and no longer than its parent.
process.on('disconnect', () => process.exit());

const app = await createTourApp(process.cwd());
const session = await app.session({ sessionId: SESSION_ID, cwd: process.cwd() });

const turnIds: string[] = [];
for (const input of INPUTS) turnIds.push((await session.submit(input)).turnId);

session.on('turn_end', () => process.exit(1));
const { promptId } = await new Promise<TPrompt>((resolve) => session.onPrompt(resolve));
process.send?.({ turnIds, promptId } satisfies IChildReport);
