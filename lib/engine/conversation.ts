import type { EventOf, RunEvent } from '../core/events';
import { asText } from '../core/json';
import { ASK_USER } from '../core/tool';
import { type Run, record } from './run';
import { askSupport, type SupportControls } from './support';

/** Who answers the agent: a script first, then the support model if there is a goal. */
export interface User {
  replies?: string[];
  goal?: string;
  maxTurns?: number;
}

export const DEFAULT_MAX_TURNS = 10;

export const CONVERSATION_ENDS: Record<EventOf<'conversation-ended'>['why'], string> = {
  replies: "The conversation ended: the user's replies ran out.",
  done: 'The conversation ended: the simulated user was done.',
  maxTurns: 'The conversation ended: the simulated user had all its turns (maxTurns).',
};

const DONE = '###DONE###';
/** Models also write the markers of other tools, and vary the hashes. */
const END_MARKER = /\s?#{2,4} ?(?:DONE|STOP) ?#{2,4}/gi;

export const withoutEndMarker = (text: string) => text.replace(END_MARKER, '');

const playUser = (goal: string) => `You are a person who is writing to an assistant. You are not the assistant.

What you want and know:
${goal}

Write only your next message, in plain text, and keep it short. Follow what is written above, and make up no facts: if you are asked for something that it does not give, say that you do not know. When you are asked to confirm, answer, and then wait to hear that it was done. Once you have what you want, or it is clear that you cannot get it, write only ${DONE}`;

export interface Utterance {
  role: 'user' | 'assistant';
  text: string;
  /** It came through `ask_user`. */
  isQuestion?: boolean;
}

/** What the user and the agent have said to each other: no tool call, and no answer that a guard sent back. */
export function conversationIn(log: readonly RunEvent[]): Utterance[] {
  const said: Utterance[] = [];
  /** The agent's latest words. They reach the user only once it is the user's turn. */
  let words: string | undefined;
  function userSays(text: string, isQuestion = false): void {
    if (words) said.push({ role: 'assistant', text: words, isQuestion });
    said.push({ role: 'user', text });
    words = undefined;
  }
  for (const event of log) {
    if (event.type === 'run-started') userSays(event.task);
    else if (event.type === 'run-forked') said[0] = { role: 'user', text: event.setup.task };
    else if (event.type === 'user-spoke') userSays(event.text);
    else if (event.type === 'model-replied' && event.purpose === 'step') {
      words = event.message.calls.length === 0 ? event.message.text : undefined;
    } else if (event.type === 'call-finished' && event.tool === ASK_USER.name && event.outcome === 'ok') {
      words = asText(event.arguments?.question ?? '');
      userSays(event.text, true);
    }
  }
  return said;
}

type UserTurn = Pick<EventOf<'user-spoke'>, 'text' | 'by' | 'last'>;

/** What the scenario's user says to the agent's `words`. Undefined once the conversation is over, which is logged. */
export async function nextUserTurn(run: Run, words: string, controls: SupportControls): Promise<UserTurn | undefined> {
  const { user } = run.state;
  if (!run.setup.user || user.ended) return undefined;
  const { replies = [], goal, maxTurns = DEFAULT_MAX_TURNS } = run.setup.user;
  const end = (why: EventOf<'conversation-ended'>['why']) => void record(run, { type: 'conversation-ended', why });

  const scripted = replies[user.script];
  if (scripted !== undefined) return { text: scripted, by: 'script' };
  if (!goal) return end('replies');
  if (user.isDone) return end('done');
  if (user.model >= maxTurns) return end('maxTurns');

  // The roles are swapped for the support model: the agent's words are its user messages.
  const messages = ['How can I help you?', ...conversationIn(run.log).map(({ text }) => text), words || '…'];
  const reply = await askSupport(run, { role: 'user', system: playUser(goal), messages }, controls);
  const text = withoutEndMarker(reply).trim();
  if (text === '') return end('done');
  // "Yes, go ahead" may come with the marker, and the agent still has to act on it.
  return { text, by: 'model', ...(text !== reply && { last: true }) };
}
