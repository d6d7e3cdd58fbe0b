import { isTurn, type LoggedMessage } from './importer';

/** Where a harness's template puts the user's own words. */
const REQUEST_MARK =
  /<(?:user_query|pr_description|issue_description)>\s*(?:Consider the following PR description:)?|^## My request for Codex:|^ISSUE:$/m;
const REQUEST_END = /<\/(?:user_query|pr_description|issue_description)>/;
/** Harnesses wrap what they add in tags of two words or more, such as `<environment_context>`. */
const HARNESS_TAG = /^<([a-z]+(?:[-_ ][a-z]+){1,4})>/;
const HARNESS_NOTE = /^(?:# AGENTS\.md instructions|Caveat: The messages below|\[Request interrupted)/;
/** A title needs only the start of a message. */
const LONGEST_SEARCHED = 100_000;

function inTag(text: string, tag: string): string {
  const [, rest = ''] = text.split(`<${tag}>`, 2);
  return rest.split('</', 1)[0] ?? '';
}

/** What the user typed, out of a message in the user's role. Empty when the harness wrote all of it. */
function typedIn({ role, text }: LoggedMessage, next: LoggedMessage | undefined): string {
  let rest = role === 'user' ? text.slice(0, LONGEST_SEARCHED).trim() : '';
  if (rest.startsWith('<command-')) {
    // A command such as `/model` is answered by the program, and asks nothing of the model.
    const isLocal = next?.text.startsWith('<local-command-');
    return isLocal ? '' : `${inTag(rest, 'command-name')} ${inTag(rest, 'command-args')}`.trim();
  }
  if (HARNESS_NOTE.test(rest)) return '';
  const marked = rest.split(REQUEST_MARK, 2)[1];
  if (marked) return marked.split(REQUEST_END, 1)[0]?.trim() ?? '';
  for (let tag = HARNESS_TAG.exec(rest); tag; tag = HARNESS_TAG.exec(rest)) {
    const end = rest.indexOf(`</${tag[1]}>`);
    if (end < 0) break;
    rest = rest.slice(end + tag[0].length + 1).trimStart();
  }
  return rest;
}

/** Finds the user's first request. What the harness said in the user's role before it becomes part of the prompt. */
export function findRequest(logged: LoggedMessage[]): { title?: string; messages: LoggedMessage[] } {
  const at = logged.findIndex((message, index) => typedIn(message, logged[index + 1]));
  const request = logged[at];
  if (!request) return { messages: logged };
  const isOpening = !logged.slice(0, at).some(isTurn);
  const messages = logged.map((message, index) =>
    isOpening && index < at && message.role === 'user' ? { ...message, role: 'system' as const } : message,
  );
  return { title: typedIn(request, logged[at + 1]), messages };
}
