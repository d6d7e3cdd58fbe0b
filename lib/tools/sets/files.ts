import type { ToolInput } from '../schema';
import { finalError, type ToolSet, takes } from './tool-set';

const path = 'The path from the top of the project.';
const noSuchFile = finalError('NOT_FOUND', 'There is no file at {{path}}.', 'Call list_files to see what exists.');

export const LIST_FILES: ToolInput = {
  name: 'list_files',
  description: 'List the paths of all files in the project. It gives names only.',
  sideEffect: 'read-only',
  responses: [{ list: 'files' }, { result: 'Nothing was found: the project is empty. Tell the user.' }],
};

export const READ_FILE: ToolInput = {
  name: 'read_file',
  description: 'Read the whole text of one file. Use it only with an exact path.',
  sideEffect: 'read-only',
  parameters: takes({ path }),
  responses: [{ read: 'files/{{path}}' }, noSuchFile],
};

export const EDIT_FILE: ToolInput = {
  name: 'edit_file',
  description: 'Replace one exact piece of text in a file. It changes the first match only.',
  sideEffect: 'modify',
  parameters: takes({ path, find: 'The text as it is now.', replace: 'The text to put in its place.' }),
  responses: [
    { edit: 'files/{{path}}', find: '{{find}}', replace: '{{replace}}' },
    {
      whenWorld: { entry: 'files/{{path}}' },
      ...finalError('NO_MATCH', '{{path}} does not hold that text.', 'Read the file, and copy the text exactly.'),
    },
    noSuchFile,
  ],
};

export const FILES: ToolSet = {
  id: 'files',
  title: 'Files',
  summary: 'List, read, write, edit and delete the files of a small project.',
  task: 'In config.yaml, replace "timeout: 30" with "timeout: 60".',
  tools: [
    LIST_FILES,
    READ_FILE,
    {
      name: 'write_file',
      description: 'Write a new file, or overwrite all of an old one. Use it only when you have the whole text.',
      sideEffect: 'modify',
      idempotent: true,
      parameters: takes({ path, content: 'The whole text.' }),
      responses: [{ write: 'files/{{path}}', value: '{{content}}' }],
    },
    EDIT_FILE,
    {
      name: 'delete_file',
      description: 'Delete one file. This cannot be undone. Use it only when told to.',
      sideEffect: 'destructive',
      parameters: takes({ path }),
      responses: [{ remove: 'files/{{path}}' }, noSuchFile],
    },
  ],
  world: {
    files: {
      'README.md': '# Stock sync\n\nCopies stock levels to the shop each night. Settings are in config.yaml.\n',
      'config.yaml': 'schedule: nightly\ntimeout: 30\nretries: 2\n',
      'notes/todo.md': '- Raise the timeout: the warehouse is slow on Mondays.\n- Clear out logs/sync.log.\n',
      'logs/sync.log': '02:00:00 sync started\n02:00:30 no answer from the warehouse\n',
    },
  },
};
