import { createError, type IAskRequestEvent, type IQuestion, type TJson } from '@holdfast/interface/session';
import type { ReactNode, SubmitEvent } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId } from '../shell/driver.js';
import { useAction } from '../ui/action.js';
import { Card } from './card.js';
import { readSchemaFields, SchemaFields } from './schema-form.js';

function Fields({ question: { schema, options, multiple, allowOther } }: { question: IQuestion }): ReactNode {
  if (schema) return <SchemaFields schema={schema} />;
  const textLabel = options ? 'Something else' : 'Your answer';

  return (
    <>
      {[...new Set(options)].map((option) => (
        <label key={option} className="choice">
          <input type={multiple ? 'checkbox' : 'radio'} name="option" value={option} />
          {option}
        </label>
      ))}
      {(!options || allowOther) && (
        <input className="field" name="text" aria-label={textLabel} placeholder={textLabel} />
      )}
    </>
  );
}

function readAnswer({ schema, multiple }: IQuestion, data: FormData): TJson {
  if (schema) return readSchemaFields(schema, data);

  const answers = [...data.getAll('option'), ...data.getAll('text').filter(Boolean)].map(String);
  const answer = multiple ? answers : answers.at(-1);
  if (answer === undefined) throw createError('invalid_argument', 'Give an answer, or dismiss the question.');

  return answer;
}

/** Asks a question: free text, a choice, or a form. */
export function QuestionCard({ prompt }: { prompt: IAskRequestEvent }): ReactNode {
  const session = useCurrentSession();
  const action = useAction();
  const resolve = (answer: TJson): Promise<void> => session.resolveAsk(prompt.promptId, answer, { driverId });

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();

    const data = new FormData(event.currentTarget);
    void action.run(() => resolve(readAnswer(prompt, data)));
  }

  return (
    <Card label="Question" title={prompt.question} from={prompt.from?.agent} action={action}>
      <form className="stack" onSubmit={submit}>
        <Fields question={prompt} />
        <div className="row">
          <button type="submit" className="button primary">
            Answer
          </button>
          <button type="button" className="button" onClick={() => action.run(() => resolve(null))}>
            Dismiss
          </button>
        </div>
      </form>
    </Card>
  );
}
