import { MemorySessionStore } from '@holdfast/framework';
import { EXPORT_FORMATS } from '@holdfast/interface/session-mobility';
import { exportSession, importSession } from '@holdfast/mobility';
import { inPieces, mutateDocument, mutateLines } from '../mutate.js';
import { copySampleSession, goOn, SESSION_ID } from '../sample-session.js';
import { collect, type ITarget, type Trial } from '../trial.js';
import { DOCUMENTS, LINE_FILES } from './transcripts.js';

/** What is imported must also export, and give a request that a model accepts. */
async function importFile(trial: Trial, file: Buffer): Promise<boolean> {
  trial.show(file);
  const store = new MemorySessionStore();
  const pieces = inPieces(trial.draw, file);

  const report = await trial.attempt(() => importSession(store, () => pieces, { sessionId: SESSION_ID }));
  if (!report) {
    if ((await store.list()).sessions.length > 0) trial.fail('A refused import left a session.');
    return false;
  }

  for (const format of EXPORT_FORMATS) await collect(exportSession(store, SESSION_ID, format));
  const failure = await goOn(trial, store);
  if (failure) trial.fail(failure);
  return true;
}

export const transcripts: ITarget = {
  pastMeans: 'a session is made',

  run(trial): Promise<boolean> {
    const { draw } = trial;
    const file = draw.oneIn(3) ? mutateDocument(draw, draw.pick(DOCUMENTS)) : mutateLines(draw, draw.pick(LINE_FILES));
    return importFile(trial, draw.oneIn(30) ? Buffer.from(`\ufeff${file}`, 'utf16le') : file);
  },
};

export const bundles: ITarget = {
  pastMeans: 'a session is made',

  async run(trial): Promise<boolean> {
    const bundle = (await collect(exportSession(await copySampleSession(), SESSION_ID))).join('');
    const records = bundle
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));

    // The sample's many plain turns would take most of the changes.
    const varied = records.filter(({ entry }) => !/^hello-([2-9]|1\d)$/.test(entry?.turnId));
    return importFile(trial, mutateLines(trial.draw, varied));
  },
};
