import { type IInteractiveSession, type ISessionHost, sessionFromLink } from '@holdfast/interface/session';
import { CUSTOMER } from '../checks/callers-keep-apart.js';
import { FIRST_SESSIONS, type World } from '../world/world.js';

/** What a customer tries, allowed or not. */
const ATTEMPTS: ((session: IInteractiveSession, world: World) => Promise<unknown>)[] = [
  (session, { evidence }) => session.submit(evidence.nameInput('input', CUSTOMER)),
  (session, { evidence }) => session.inject(evidence.nameInput('steering', CUSTOMER)),
  (session) => session.readHistory(),
  (session) => session.invokeRuntimeTool('pay'),
];

/** Someone with `chat` access to the first session, beside the staff. */
export class Customer {
  #opening: Promise<IInteractiveSession> | undefined;

  constructor(
    private readonly world: World,
    private readonly host: ISessionHost,
  ) {}

  act(): void {
    const { dice, evidence } = this.world;

    this.#opening ??= this.#open();
    this.#opening.then((session) => dice.pick(ATTEMPTS)?.(session, this.world)).catch(this.#witness);
    evidence.count('callers: attempts by a customer');
  }

  readonly #witness = (error: unknown): void => this.world.evidence.witnessError('the customer', error);

  async #open(): Promise<IInteractiveSession> {
    const forget = (): void => {
      this.#opening = undefined;
    };

    try {
      const session = await sessionFromLink(await this.host.openSession(FIRST_SESSIONS[0]), { onError: this.#witness });
      session.on('closed', forget);
      session.onPrompt(
        ({ type, promptId }) => type === 'permission_request' && session.resolvePermission(promptId, 'allow'),
      );
      return session;
    } catch (error) {
      forget();
      throw error;
    }
  }
}
