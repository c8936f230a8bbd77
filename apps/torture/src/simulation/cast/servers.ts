import { backgroundWork, createApp, type IApp } from '@holdfast/framework';
import type { ICaller, IExtension } from '@holdfast/interface/session';
import type { ITool } from '@holdfast/interface/tool';
import { createGateway, type IGateway, serveDuplex } from '@holdfast/transport';
import { tokenOf } from '../checks/callers-keep-apart.js';
import { Line } from '../machine/network.js';
import type { SimulatedProcess } from '../machine/process.js';
import type { World } from '../world/world.js';
import { createModel, FALLBACK_MODEL, MODELS } from './model.js';
import { slowCode, slowHooks } from './slow-code.js';
import { createTools } from './tools.js';

const HELPER = { name: 'helper', description: 'Helps.', instructions: 'Help.' };

/** The tools that the model never calls are left out, as their schemas would be most of what a run reads. */
function subagentsAndMessages(): IExtension {
  const { tools, ...extension } = backgroundWork({ agents: [HELPER] });
  const isCalled = ({ name }: ITool): boolean => name === 'agent' || name === 'send_message';
  let called: ITool[] | undefined;

  return {
    ...extension,
    async tools(context): Promise<ITool[]> {
      called ??= (typeof tools === 'function' ? await tools(context) : tools)?.filter(isCalled);
      return called ?? [];
    },
  };
}

/** One process that runs an app behind a gateway. */
export class Server {
  readonly process: SimulatedProcess;
  isListening = true;
  #isWatching = false;

  readonly #app: IApp;
  readonly #gateway: IGateway;

  constructor(private readonly world: World) {
    const { process, store } = world.spawn('server');
    const { clock } = process;
    const log = (): void => world.evidence.note(`${process.name} logs a message`);

    const { configure, ...code } = slowCode(world, process);

    this.process = process;
    this.#app = createApp({
      ...world.settings,
      store,
      clock,
      models: MODELS.map((info) => createModel(world, process, info)),
      fallbackModel: world.hasFallback ? createModel(world, process, FALLBACK_MODEL) : undefined,
      tools: createTools(world, process),
      extensions: [subagentsAndMessages(), code, ...(world.hasSlowHooks ? [slowHooks(world, process)] : [])],
      configure,
      contextFor: ({ principal }) => tokenOf(principal),
      graceMs: 300,
      logger: { debug: log, warn: log, error: log },
      onError: this.#report,
    });
    this.#gateway = createGateway(this.#app, { clock, onError: this.#report });

    world.evidence.count('servers: started', process.name);
    process.onDeath(() => {
      if (this.isListening && !world.isCalm) world.evidence.count('servers: crashed', process.name);
      this.isListening = false;
    });
  }

  accept(line: Line, caller: ICaller): void {
    this.process.onDeath(() => line.cut());
    serveDuplex(this.#gateway, line.serverEnd, { heartbeat: true, caller }).catch(this.#report);
  }

  /** A server does this once, and must find the rest by watching. */
  recover(): void {
    if (this.#isWatching) return;

    this.#isWatching = true;
    this.#app.recover().catch(this.#report);
  }

  /** Closes the app as a deploy does, and exits. */
  close(): void {
    if (!this.isListening) return;

    this.isListening = false;
    this.world.evidence.count('servers: closed gracefully', this.process.name);
    void this.#gateway.close();
    this.#app
      .close()
      .catch(this.#report)
      .finally(() => this.process.kill());
  }

  readonly #report = (error: unknown): void => {
    if (this.process.isAlive) this.world.evidence.witnessError(`${this.process.name} reports`, error);
  };
}

/** The servers that share the store, behind an address that leads to any of them. */
export class Servers {
  isReachable = true;
  readonly #all: Server[] = [];

  constructor(private readonly world: World) {}

  get alive(): Server[] {
    return this.#all.filter((server) => server.process.isAlive);
  }

  get listening(): Server[] {
    return this.#all.filter((server) => server.isListening);
  }

  start(): Server {
    const server = new Server(this.world);
    this.#all.push(server);

    // Otherwise it is a client's request that opens each session.
    if (this.world.dice.chance(0.6)) server.recover();
    return server;
  }

  dial(caller: ICaller): Line {
    const { dice, evidence, lines } = this.world;
    const server = dice.pick(this.listening);
    if (!server || !this.isReachable) throw new Error('The connection was refused.');

    const line = new Line(dice, evidence);
    lines.push(line);
    server.accept(line, caller);
    evidence.count('network: connections', server.process.name);
    return line;
  }
}
