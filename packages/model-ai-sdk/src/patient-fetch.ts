interface IDispatcher {
  dispatch(options: object, handler: object): boolean;
}

/** Node's `fetch` keeps its connection pool, and any proxy, under a symbol for each version of its handlers. */
function sharedDispatcherFor(handler: object): IDispatcher {
  const legacy = Reflect.get(globalThis, Symbol.for('undici.globalDispatcher.1'));
  const current = Reflect.get(globalThis, Symbol.for('undici.globalDispatcher.2'));
  return 'onRequestStart' in handler ? (current ?? legacy) : legacy;
}

const dispatcher: IDispatcher = {
  dispatch: (options, handler) =>
    sharedDispatcherFor(handler).dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
};

/**
 * `fetch` without Node's own limit of five minutes of silence, so that only the session's deadlines apply. Give it to
 * a provider as its `fetch` option.
 */
export const patientFetch: typeof fetch = (input, init) => {
  const nodeOnly: object = { dispatcher };
  return fetch(input, { ...init, ...nodeOnly });
};
