import type { ISessionContext } from '@holdfast/interface/session';
import type { ISubject, TPermissionDecision } from '@holdfast/interface/tool';

/** What deny and ask rules alone say of a tool and a path, whatever the mode and wherever the path lies. */
export function judgeByRules(toolName: string, subject: ISubject, context: ISessionContext): TPermissionDecision {
  const { caution: _caution, as: _as, ...plain } = subject;
  return context.judge({ name: toolName, effect: 'inspect' }, [plain]);
}

/** A subject with a reason for asking, unless it has one already. */
export function withCaution(subject: ISubject, caution: string | undefined): ISubject {
  return caution === undefined ? subject : { ...subject, caution: subject.caution ?? caution };
}

/** A change to a file that may not be read is made blind and leaves no copy, so no mode of editing waves it through. */
function withCautionIfUnreadable(subject: ISubject, context: ISessionContext): ISubject {
  if (judgeByRules('read', subject, context) !== 'deny') return subject;
  return withCaution(subject, 'a file that a rule forbids reading, which a rewind cannot restore');
}

/**
 * The subjects of a change to a file, such that deny and ask rules for `write` and for `edit` both apply.
 * The other tool is added only where it restricts, or every change would need two allow rules.
 */
export function underBothFileTools(toolName: string, subject: ISubject, context: ISessionContext): ISubject[] {
  const other = toolName === 'edit' ? 'write' : 'edit';
  const twin: ISubject = { ...subject, as: { toolName: other, effect: 'modify' } };
  const judge = (judged: ISubject): TPermissionDecision =>
    context.judge({ name: toolName, effect: 'modify' }, [judged]);

  const restricts = subject.isOpaque
    ? judge(twin) !== judge(subject)
    : judgeByRules(other, subject, context) !== 'allow';
  return [withCautionIfUnreadable(subject, context), ...(restricts ? [twin] : [])];
}
