import { isHoldfastError, PERMISSION_MODES, parseArgument } from '@holdfast/interface/session';
import type { ISubject, ITool } from '@holdfast/interface/tool';
import { judgeCall, ruleSchema } from '@holdfast/interface/tool';
import { codingTools } from '@holdfast/workspace';
import fc from 'fast-check';
import type { Draw } from '../draw.js';
import { mutateText } from '../mutate.js';
import { createTrialApp, denyPrompts } from '../sample-session.js';
import type { ITarget } from '../trial.js';

const RULES = [
  'bash',
  'bash(git status*)',
  'read(**/.env)',
  'edit(src/**/*.ts)',
  'read(~/../a/)',
  'mcp_*',
  '*(a\\*b*)',
];
const SUBJECTS = ['git status --short', '/shop/src/a/b.ts', '/shop/.env', 'C:/shop/a', '~/a', 'a*b'];
const GLOB_TOKENS = ['*', '**', '**/', '*a', 'a', '/', '..', '../', '\\', '(', ')', '~', 'é', 'e\u0301'];

const LINES = [
  'git status && ls -la | grep "a b" > out.txt 2>&1',
  'A=1 env -u B timeout 5 nice -n 1 make -j2; cd src || exit 1',
  'bash -c "echo $(date) `id`" < in.txt',
  "find . -name '*.ts' -exec wc -l {} + | xargs -n 1 echo",
  'for f in a{1..3} $HOME/*; do if [[ -f $f ]]; then cat "$f"; fi; done',
  "cat <<END\n$(pwd) $((1 + 2)) $'\\x41'\nEND",
  'f() { case $1 in a|b) (echo a) ;; *) diff <(ls) >(cat) ;; esac; }; a=(1 2)',
];

const SHELL_TOKENS = [
  ...[
    '$(',
    ')',
    '(',
    '`',
    '"',
    "'",
    '\\',
    '\\\n',
    '${',
    '${a:-',
    '}',
    '{',
    '{a,',
    '$((',
    '((',
    '))',
    '[[ ',
    ' ]]',
    "$'",
  ],
  ...[' | ', ' && ', ';', '&', '\n', '#', ' > a', ' <<A\n', '<(', '!', 'a=', 'a[', '@(', '*', '~', ' a'],
  ...['if ', 'then ', 'case ', 'eval ', 'env ', 'sudo ', 'sh -c ', 'xargs ', 'time ', ' -exec ', ' -'],
];

/** A changed example, or pieces of the language in any order. */
function textFrom(draw: Draw, examples: readonly string[], tokens: readonly string[]): string {
  if (draw.oneIn(6)) return draw.of(fc.string({ unit: fc.constantFrom(...tokens), maxLength: 40 }));
  return mutateText(draw, draw.pick(examples), tokens);
}

export const rules: ITarget = {
  pastMeans: 'it is a rule',

  async run(trial): Promise<boolean> {
    const { draw } = trial;
    const text = textFrom(draw, RULES, GLOB_TOKENS);

    // A text that nearly fits the pattern makes a matcher work hardest.
    const nearly = `${text
      .replace(/^.*?\(|[*)]/g, '')
      .repeat(10)
      .slice(0, 100_000)}!`;
    const value = draw.oneIn(3) ? nearly : textFrom(draw, SUBJECTS, GLOB_TOKENS);
    const subject: ISubject = { kind: draw.pick(['path', 'command']), value };
    trial.show(JSON.stringify({ rule: text, subject }));

    const rule = await trial.attempt(() => parseArgument(ruleSchema, text, 'rule'));
    if (rule === undefined) return false;

    const list = draw.pick(['allow', 'ask', 'deny']);
    const policy = { mode: draw.pick(PERMISSION_MODES), cwd: '/shop', allow: [], ask: [], deny: [], [list]: [rule] };
    for (const name of ['bash', 'read', 'edit']) judgeCall(policy, { name, effect: 'execute' }, [subject]);
    return true;
  },
};

export const shellLines: ITarget = {
  pastMeans: 'all of the line is understood',

  async run(trial): Promise<boolean> {
    const command = textFrom(trial.draw, LINES, SHELL_TOKENS);
    trial.show(command);

    const tools = codingTools().tools;
    const bash = Array.isArray(tools) ? tools.find(({ name }: ITool) => name === 'bash') : undefined;
    if (!bash) throw new Error('The coding tools have no bash.');
    let subjects: readonly ISubject[] | undefined;

    // The line is split and judged, and never run. A session would hide an exception here in the call's result.
    const judgedOnly: ITool = {
      ...bash,
      run: () => 'Not run',
      async subjects(input, context): Promise<readonly ISubject[]> {
        try {
          subjects = await bash.subjects?.(input, context);
          return subjects ?? [];
        } catch (error) {
          if (!isHoldfastError(error)) trial.fail(error);
          throw error;
        }
      },
    };

    const permissions = { allow: ['bash(git *)'], deny: ['bash(rm *)', 'read(**/.env)'] };
    const app = createTrialApp(trial, { tools: [judgedOnly], cwd: trial.folder, permissions });
    const session = await app.session();
    denyPrompts(session);

    await trial.attempt(() => session.invokeRuntimeTool('bash', { command })).finally(app.close);
    return subjects?.every(({ isOpaque }) => !isOpaque) ?? false;
  },
};
