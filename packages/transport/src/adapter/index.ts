/**
 * What is needed to serve sessions in another protocol, such as MCP, ACP or AG-UI, whose clients know nothing of Holdfast.
 * @module transport/adapter
 */
export { callerKey } from '../server/caller-key.js';
export { type ILibraryListener, libraryLimits, listenForLibrary, withShortError } from './library-messages.js';
export { answerInForm, questionForm, type TAnswerField, type TQuestionForm } from './question-form.js';
export { isForStaff } from './staff-prompts.js';
export {
  createNotice,
  fileNotices,
  type INotice,
  type INoticeMessage,
  isNoticeId,
  outcomeNotices,
  readNotices,
  type TNotices,
  withNotices,
} from './turn-notices.js';
