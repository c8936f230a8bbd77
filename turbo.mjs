// Runs turbo with its telemetry off, which only an environment variable can do, on every platform.
import { createRequire } from 'node:module';

process.env.TURBO_TELEMETRY_DISABLED = '1';
createRequire(import.meta.url)('turbo/bin/turbo');
