import { mutateText } from '../mutate.js';
import { createTrialApp } from '../sample-session.js';
import type { ITarget } from '../trial.js';

const CRON_LINES = ['30 9 * * 1-5', '*/5 0-6/2 1,15 JAN-MAR *', '0 0 L * *', '0 0 29 2 MON#2', '0 12 15W * ?'];
const CRON_TOKENS = ['*', '/', '-', ',', ' ', '#', '?', 'L', 'W', '+', ':', '0', '1', '5', '31', '60', 'SUN', '@daily'];
const TIME_ZONES = ['UTC', 'Europe/Oslo', 'Australia/Lord_Howe', 'Pacific/Apia'];

const ARGUMENTS = ['', 'shop', 'plan', 'high', '1', 'Two words', '"a b" c'];
const COMMAND_TOKENS = ['/', ' ', '"', "'", '\\', ':', '-', '\n', '0', '$1', '@'];

export const cronLines: ITarget = {
  pastMeans: 'a loop starts',

  async run(trial): Promise<boolean> {
    const { draw } = trial;
    const expression = draw.oneIn(10) ? draw.pick(CRON_LINES) : mutateText(draw, draw.pick(CRON_LINES), CRON_TOKENS);
    const timeZone = draw.oneIn(8) ? mutateText(draw, draw.pick(TIME_ZONES)) : draw.pick(TIME_ZONES);
    trial.show(JSON.stringify({ expression, timeZone }));

    const app = createTrialApp(trial);
    const session = await app.session();
    const schedule = { type: 'cron', expression, timeZone } as const;

    const loop = await trial.attempt(() => session.startLoop({ input: 'Hello', schedule })).finally(app.close);
    if (loop && !(Number(loop.nextAt) > loop.startedAt)) trial.fail('The loop does not next fire in the future.');
    return loop !== undefined;
  },
};

export const slashCommands: ITarget = {
  pastMeans: 'a command gives a result',

  async run(trial): Promise<boolean> {
    const { draw } = trial;
    const app = createTrialApp(trial);
    const session = await app.session();
    await session.send('Hello');

    const start = `/${draw.pick(session.listCommands()).name} `;
    const rest = draw.pick(ARGUMENTS);
    const line = draw.oneIn(3)
      ? mutateText(draw, start + rest, COMMAND_TOKENS)
      : start + mutateText(draw, rest, COMMAND_TOKENS);
    trial.show(line);

    await trial.attempt(() => session.listCompletions(line));
    return (await trial.attempt(() => session.executeCommand(line)).finally(app.close)) !== undefined;
  },
};
