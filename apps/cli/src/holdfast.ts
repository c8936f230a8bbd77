#!/usr/bin/env node
import { keepCompiledCode } from './program/compile-cache.js';

keepCompiledCode();

// A static import would be compiled before the cache is on.
const { main } = await import('./program/main.js');
await main(process.argv.slice(2));
