import { formatList, plural } from '../../core/format';
import { groupBy } from '../../core/group';
import type { FileMessage } from '.';
import { type LogFile, readHead } from './bytes';

const LOG_NAME = /\.(?:jsonl?|ndjson|log|traj)(?:\.gz|\.zst)?$/i;
/** What coding agents keep beside their sessions. None of it holds a model call. */
const SIDE_FILE =
  /(?:^|\/)(?:agent-[^/]*\.meta\.json|sessions?[-_]index\.jsonl?|tool-results\/[^/]+|wf_[^/]+(?:\/journal\.jsonl|\.json))$/;
/** OpenHands saves each event in a file of its own, and the bills in `base_state.json`. */
const EVENT_FILE = /^(.*\/)?(?:events\/(?:event[-_])?\d[^/]*|base_state)\.json$/;
const SUB_AGENT_FILE = /^(.*)\/subagents\//;
const MOST_NAMED = 10;

const pathOf = ({ name }: LogFile) => name.replaceAll('\\', '/');
const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The session that a file of Claude Code or Codex is, or else belongs to, from its first lines. */
async function findSession(file: LogFile): Promise<{ id?: string; parent?: string }> {
  const head = /\.jsonl(?:\.\w+)?$/.test(file.name) ? await readHead(file) : '';
  const field = (key: string, text = head) => new RegExp(`"${key}": ?"?([\\w-]+)`).exec(text)?.[1];
  const [header = ''] = head.split('\n', 1);
  if (header.includes('"session_meta"')) {
    return { id: field('id', header), parent: header.includes('"subagent"') ? field('parent_thread_id', header) : '' };
  }
  const session = field('sessionId');
  return field('isSidechain') === 'true' ? { parent: session } : { id: session };
}

function describeUnread(files: LogFile[]): FileMessage[] {
  const kinds = groupBy(files, (file) => /\.\w+$/.exec(file.name)?.[0] ?? '');
  return [...kinds].map(([kind, alike]) => {
    const names = alike.slice(0, MOST_NAMED).map(({ name }) => name);
    if (alike.length > MOST_NAMED) names.push(plural(alike.length - MOST_NAMED, `more ${kind} file`));
    return kind === '.eval'
      ? { kind: 'problem', message: `Not read: ${formatList(names)}. Use "inspect log convert --to json" first.` }
      : { kind: 'note', message: `Not read as logs: ${formatList(names)}.` };
  });
}

/** Sorts files into logs. A log is one file, or a session followed by its other files, such as its sub-agents'. */
export async function gatherLogs<File extends LogFile>(
  files: File[],
): Promise<{ logs: File[][]; unread: FileMessage[] }> {
  const isLog = (file: File) => !SIDE_FILE.test(pathOf(file)) && (!file.isInFolder || LOG_NAME.test(file.name));
  const byPath = new Map(files.map((file) => [pathOf(file).replace(LOG_NAME, ''), file]));
  const byId = new Map<string | undefined, File>();
  const parentIds = new Map<File, string | undefined>();
  for (const file of files.filter(isLog)) {
    // A copy, since an id is a slice, and would keep the head of every file in memory.
    const { id, parent } = structuredClone(await findSession(file));
    if (id && !byId.has(id)) byId.set(id, file);
    parentIds.set(file, parent);
  }

  function findMain(file: File, depth = 0): File {
    const parent = byPath.get(SUB_AGENT_FILE.exec(pathOf(file))?.[1] ?? '') ?? byId.get(parentIds.get(file));
    // The depth is bounded, since two files may name each other.
    return parent && parentIds.has(parent) && depth < MOST_NAMED ? findMain(parent, depth + 1) : file;
  }

  const groups = groupBy(parentIds.keys(), (file) => {
    const event = EVENT_FILE.exec(pathOf(file));
    return event ? (event[1] ?? '') : findMain(file);
  });
  const logs = [...groups].map(([main, parts]) =>
    parts.sort((one, other) => Number(other === main) - Number(one === main) || byName(one.name, other.name)),
  );
  return { logs, unread: describeUnread(files.filter((file) => !isLog(file))) };
}
