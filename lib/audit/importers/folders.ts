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
/** Claude Code and Codex keep sessions in these folders, beside a `history.jsonl` and much that is no log. */
const SESSION_FILE = /^(.*\/)?(?:projects|sessions|archived_sessions)\/.*\.jsonl(?:\.zst)?$/;
const MOST_NAMED = 10;

interface Session {
  id?: string;
  /** The session that started it as a sub-agent. */
  parent?: string;
  /** The same for a session and for those that resume or fork it. */
  origin?: string;
  isFork?: boolean;
}

const pathOf = ({ name }: LogFile) => name.replaceAll('\\', '/');
const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The session that a file of Claude Code or Codex is, or else belongs to, from its first lines. */
async function findSession(file: LogFile): Promise<Session> {
  const head = /\.jsonl(?:\.\w+)?$/.test(file.name) ? await readHead(file) : '';
  const field = (key: string, text = head) => new RegExp(`"${key}": ?"?([\\w-]+)`).exec(text)?.[1];
  const [header = ''] = head.split('\n', 1);
  if (header.includes('"session_meta"')) {
    const [id, forkOf] = [field('id', header), field('forked_from_id', header)];
    const parent = header.includes('"subagent"') ? field('parent_thread_id', header) : '';
    return { id, parent, origin: forkOf ?? id, isFork: !!forkOf };
  }
  const session = field('sessionId');
  if (field('isSidechain') === 'true') return { parent: session };
  return { id: session, origin: session && field('uuid'), isFork: head.includes('"forkedFrom"') };
}

/** A call counts in the first log that holds it, so a session goes before the longer ones that repeat it. */
function withOriginalsFirst<File extends LogFile>(logs: File[][], sessions: ReadonlyMap<unknown, Session>): File[][] {
  const rank = ([main]: File[]) => Number(sessions.get(main)?.isFork);
  const families = groupBy(logs, (log) => sessions.get(log[0])?.origin ?? log);
  return [...families.values()].flatMap((family) =>
    family.sort((one, other) => rank(one) - rank(other) || (one[0]?.size ?? 0) - (other[0]?.size ?? 0)),
  );
}

/** Tells logs from other files. In a coding agent's own folder, only the sessions are logs. */
function createLogTest(paths: Set<string>): (file: LogFile) => boolean {
  const holders = new Set(
    [...paths].filter((path) => SESSION_FILE.test(path)).map((path) => path.replace(SESSION_FILE, '$1')),
  );
  const homes = [...holders].filter((home) => paths.has(`${home}history.jsonl`));
  return (file) => {
    const path = pathOf(file);
    if (SIDE_FILE.test(path)) return false;
    if (!file.isInFolder) return true;
    const home = homes.find((each) => path.startsWith(each));
    return home === undefined ? LOG_NAME.test(path) : SESSION_FILE.test(path.slice(home.length));
  };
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
  const isLog = createLogTest(new Set(files.map(pathOf)));
  const byPath = new Map(files.map((file) => [pathOf(file).replace(LOG_NAME, ''), file]));
  const byId = new Map<string | undefined, File>();
  const sessions = new Map<File, Session>();
  for (const file of files.filter(isLog)) {
    // A copy, since an id is a slice, and would keep the head of every file in memory.
    const session = structuredClone(await findSession(file));
    if (session.id && !byId.has(session.id)) byId.set(session.id, file);
    sessions.set(file, session);
  }

  function findMain(file: File, depth = 0): File {
    const parent = byPath.get(SUB_AGENT_FILE.exec(pathOf(file))?.[1] ?? '') ?? byId.get(sessions.get(file)?.parent);
    // The depth is bounded, since two files may name each other.
    return parent && sessions.has(parent) && depth < MOST_NAMED ? findMain(parent, depth + 1) : file;
  }

  const groups = groupBy(sessions.keys(), (file) => {
    const event = EVENT_FILE.exec(pathOf(file));
    return event ? (event[1] ?? '') : findMain(file);
  });
  const logs = [...groups].map(([main, parts]) =>
    parts.sort((one, other) => Number(other === main) - Number(one === main) || byName(one.name, other.name)),
  );
  return { logs: withOriginalsFirst(logs, sessions), unread: describeUnread(files.filter((file) => !isLog(file))) };
}
