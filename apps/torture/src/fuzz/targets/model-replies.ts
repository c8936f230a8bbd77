import { jsonObjectSchema, parseArgument } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { pumped } from '../hostile.js';
import { mutateDocument, mutateJson, mutateText } from '../mutate.js';
import { createTrialApp } from '../sample-session.js';
import type { ITarget } from '../trial.js';
import { OUTPUT_SCHEMA } from './requests.js';

const OUTPUT = { total: 2, code: 'abc', next: { total: 1 } };
const FENCE = '```';

export const modelReplies: ITarget = {
  pastMeans: 'the turn gives an output',

  async run(trial): Promise<boolean> {
    const { draw } = trial;
    const json = JSON.stringify(OUTPUT);
    const schema = draw.oneIn(3) ? mutateJson(draw, OUTPUT_SCHEMA) : JSON.stringify(OUTPUT_SCHEMA);
    const call = { toolName: 'look', arguments: String(mutateDocument(draw, OUTPUT)) };
    const text = draw.either(
      () => json,
      () => String(mutateDocument(draw, OUTPUT)),
      () => mutateText(draw, `${FENCE}json\n${json}\n${FENCE}`, [FENCE, '\n', ' ']),
      () => draw.pick([FENCE, `${FENCE}json`, json]) + pumped(draw),
    );
    trial.show(JSON.stringify({ schema, call, text }));

    const model = createScriptedModel((_request, index) => (index === 0 ? { calls: [call] } : { text }));
    const app = createTrialApp(trial, { model });
    const session = await app.session();

    const result = await trial.attempt(() => {
      const outputSchema = parseArgument(jsonObjectSchema, JSON.parse(schema), 'schema');
      return session.send('Hello', { outputSchema });
    });
    await app.close();

    for (const rejection of model.rejections) trial.fail(rejection);
    return result?.output !== undefined;
  },
};
