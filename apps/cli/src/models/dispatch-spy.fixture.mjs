// Loaded before the CLI. It reports the limits that each request brings to Node's own HTTP client.
await fetch('data:,');

const dispatchers = [1, 2].map((version) => globalThis[Symbol.for(`undici.globalDispatcher.${version}`)]);

for (const dispatcher of new Set(dispatchers.filter(Boolean))) {
  const dispatch = dispatcher.dispatch.bind(dispatcher);

  dispatcher.dispatch = (options, handler) => {
    console.error(`headersTimeout=${options.headersTimeout} bodyTimeout=${options.bodyTimeout}`);
    return dispatch(options, handler);
  };
}
