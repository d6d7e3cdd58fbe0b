import { useProblem } from '@/components/forms/use-problem';
import { TextButton } from '@/components/ui/button';
import { ErrorText, Section } from '@/components/ui/field';
import { LockMark } from '@/components/ui/lock';
import { clip, formatList } from '@/lib/core/format';
import { useDraft, useLocked } from '@/lib/page/store/draft';
import { openDialog } from '@/lib/page/store/page';

function Card({ part, index, name, text }: { part: 'agents' | 'stages'; index: number; name: string; text: string }) {
  const problem = useProblem([part, index], true);
  return (
    <li className="relative flex flex-col rounded-lg border border-l-2 border-l-violet px-2.5 py-1.5 hover:border-edge">
      <button
        type="button"
        aria-label={`Edit ${name}`}
        onClick={() => openDialog({ is: 'team', part })}
        className="min-h-6 truncate text-left text-xs font-semibold after:absolute after:inset-0"
      >
        {part === 'stages' ? `${index + 1}. ${name}` : <code>{name}</code>}
      </button>
      {useLocked([part, index]) && (
        <span className="absolute top-2.5 right-2.5">
          <LockMark />
        </span>
      )}
      <p className="line-clamp-2 text-xs text-muted wrap-anywhere">{clip(text, 200)}</p>
      {problem && <ErrorText>{problem}</ErrorText>}
    </li>
  );
}

/** Sub-agents, stages and the main agent's share of the tools, where a scenario has them. */
export default function TeamCards() {
  const { agents = [], stages = [], mainTools } = useDraft(({ draft }) => draft?.input) ?? {};
  return (
    <>
      {agents.length > 0 && (
        <Section title="Sub-agents" aside="called like tools">
          <ul className="flex flex-col gap-1.5">
            {agents.map(({ name, description, tools = [] }, index) => (
              <Card
                key={index}
                part="agents"
                index={index}
                name={name}
                text={description || `May call ${formatList(tools) || 'nothing'}.`}
              />
            ))}
          </ul>
        </Section>
      )}
      {mainTools && (
        <p className="text-xs text-muted wrap-anywhere">
          The main agent may call {mainTools.length > 0 ? `only ${formatList(mainTools)}` : 'nothing'}.{' '}
          <TextButton onClick={() => openDialog({ is: 'part', path: ['mainTools'] })}>
            Change<span className="sr-only"> the main agent's tools</span>
          </TextButton>
        </p>
      )}
      {stages.length > 0 && (
        <Section title="Stages" aside="each with a clean context">
          <ol className="flex flex-col gap-1.5">
            {stages.map(({ name, task }, index) => (
              <Card key={index} part="stages" index={index} name={name} text={task} />
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
