import { edit, useDraft } from '@/lib/page/store/draft';
import { catalog } from '@/lib/page/store/page';
import { toolsOf } from '../playground/setup/tool-entry';
import { Hint, Section } from '../ui/field';
import { Fold } from '../ui/fold';
import { Checkbox } from '../ui/inputs';

type Lock = [path: string, label: string];

const PARTS: Lock[] = [
  ['task', 'Task'],
  ['system', 'System prompt'],
  ['model', 'Model'],
  ['world', 'Simulated world'],
  ['agents', 'Sub-agents'],
  ['stages', 'Stages'],
  ['mainTools', "Main agent's tools"],
  ['tools', 'All tools'],
  ['guards', 'All guards'],
];

export function LockChecklist() {
  const input = useDraft(({ draft }) => draft?.input);
  if (!input) return null;
  const locked = input.lesson?.locked ?? [];
  const toolLocks = toolsOf(input).flatMap(({ name, builtIn }): Lock[] => {
    const parts: Lock[] = [
      [`tools.${name}.description`, `${name}: description`],
      [`tools.${name}.responses`, `${name}: answers`],
    ];
    return [[`tools.${name}`, name], ...(builtIn ? [] : parts)];
  });
  const guardLocks = catalog().guards.map(({ id, title }): Lock => [`guards.${id}`, title]);
  const offered = [...PARTS, ...toolLocks, ...guardLocks].map(([path]) => path);
  const written = locked.filter((path) => !offered.includes(path)).map((path): Lock => [path, path]);
  const toggle = (path: string, on: boolean) =>
    edit(['lesson', 'locked'], on ? [...locked, path] : locked.filter((each) => each !== path));

  const boxes = (locks: Lock[]) => (
    <div className="grid gap-x-3 gap-y-0.5 wrap-anywhere min-[24rem]:grid-cols-2 sm:grid-cols-3">
      {locks.map(([path, label]) => {
        const isCovered = locked.some((above) => path.startsWith(`${above}.`));
        return (
          <Checkbox
            key={path}
            checked={isCovered || locked.includes(path)}
            disabled={isCovered}
            onChange={(on) => toggle(path, on)}
          >
            {label}
          </Checkbox>
        );
      })}
    </div>
  );
  const count = (locks: Lock[]) => `${locks.filter(([path]) => locked.includes(path)).length} locked`;
  return (
    <Section title="Locked controls">
      <Hint text="What the learner cannot change. The goal and the seed are always locked." />
      {boxes([...PARTS, ...written])}
      <Fold title="Single tools" aside={count(toolLocks)}>
        {boxes(toolLocks)}
      </Fold>
      <Fold title="Single guards" aside={count(guardLocks)}>
        {boxes(guardLocks)}
      </Fold>
    </Section>
  );
}
