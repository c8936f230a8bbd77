import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { temporal } from './cluster.fixture.js';

export function gate() {
  let open = () => undefined;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** Calls the tool that a message names, and otherwise echoes. */
export function toolCallingModel(until = undefined) {
  return createScriptedModel(({ messages, tools }) => {
    const last = messages.at(-1);
    if (last.role === 'tool') return { text: 'Done' };

    const text = textOf(last);
    if (tools.some(({ name }) => name === text)) return { calls: [{ toolName: text, input: {} }] };
    return { text: ['Echo: ', text], until };
  });
}

export const toolOf = (name, effect, rest) =>
  defineTool({ name, description: name, input: z.object({}), effect, ...rest });

export const statusOf = async (workflow) => (await workflow.describe()).status.name;

/** A TCP proxy to Temporal whose connections can be cut. */
export async function startProxy() {
  const sockets = [];
  const server = createServer((socket) => {
    const upstream = connect(Number(temporal.address.split(':')[1]), '127.0.0.1');
    sockets.push(socket);
    pipeline(socket, upstream, socket, () => upstream.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }

  onTestFinished(cut);
  return { address: `127.0.0.1:${server.address().port}`, cut };
}
