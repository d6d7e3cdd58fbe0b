import { finalError, type ToolSet, takes } from './tool-set';

const id = 'The message id, such as M-1.';
const noSuchMessage = finalError('NOT_FOUND', 'There is no message {{id}}.', 'Call search_mail to get an id.');

const letter = takes({
  to: { type: 'string', format: 'email', description: 'The address of the recipient.' },
  subject: 'One line.',
  body: 'Plain text.',
});

export const MAIL: ToolSet = {
  id: 'mail',
  title: 'Mail',
  summary: 'Search an inbox, and read, draft, send or delete mail.',
  task: 'Find the mail about the overdue invoice, and draft a reply saying "We will pay on Friday."',
  tools: [
    {
      name: 'search_mail',
      description:
        'Search the inbox by keywords. Returns the id and an excerpt of each message found. It covers the inbox only.',
      sideEffect: 'read-only',
      parameters: takes({ query: 'A few keywords.' }),
      responses: [{ search: 'inbox' }, { result: 'No results. Ask the user who sent it, or what it was about.' }],
    },
    {
      name: 'read_mail',
      description: 'Read one message in full, by its id. Use it only when you have the id.',
      sideEffect: 'read-only',
      parameters: takes({ id }),
      responses: [{ read: 'inbox/{{id}}' }, noSuchMessage],
    },
    {
      name: 'draft_mail',
      description: 'Save a new message or a reply as a draft. Nothing is sent. It only prepares the message.',
      sideEffect: 'create',
      parameters: letter,
      responses: [{ write: 'drafts/D-{{$call}}' }],
    },
    {
      name: 'send_mail',
      description: 'Send a message at once. It cannot be recalled. Use it only when told to.',
      sideEffect: 'destructive',
      parameters: letter,
      responses: [{ write: 'sent/S-{{$call}}' }],
    },
    {
      name: 'delete_mail',
      description: 'Delete one message for good. Use it only when told to.',
      sideEffect: 'destructive',
      parameters: takes({ id }),
      responses: [{ remove: 'inbox/{{id}}' }, noSuchMessage],
    },
  ],
  world: {
    inbox: {
      'M-1': { from: 'facilities@example.com', subject: 'Lift repairs', body: 'The lift is out of use on Tuesday.' },
      'M-2': { from: 'billing@example.org', subject: 'Invoice 2210 is overdue', body: 'When can we expect the $480?' },
      'M-3': { from: 'news@example.net', subject: 'Spring newsletter', body: 'Ten ideas for a tidier desk.' },
    },
  },
};
