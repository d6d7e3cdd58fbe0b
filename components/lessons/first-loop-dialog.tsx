import { type ReactNode, useState } from 'react';
import { estimatedTokens } from '@/lib/core/events';
import { formatCount, formatUsd } from '@/lib/core/format';
import type { FirstLoop } from '@/lib/lessons/first-loop';
import { engine } from '@/lib/page/store/engine';
import { catalog, showLesson } from '@/lib/page/store/page';
import { InputBar, InputLegend } from '../playground/run/input-bar';
import { type LoopPart, LoopPicture } from '../playground/run/loop-picture';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/field';
import { useAsync } from '../ui/use-async';

function Message({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="rounded-lg bg-sunken px-3 py-1.5 wrap-anywhere">
      <p className="text-xs text-muted">{label}</p>
      <div className="font-mono text-xs/5 whitespace-pre-line">{children}</div>
    </div>
  );
}

function GrowingRequests({ turns }: FirstLoop) {
  const last = turns.at(-1);
  if (!last) return null;
  return (
    <>
      {turns.map(({ step, size, costUsd }) => (
        <p key={step} className="grid grid-cols-[3rem_1fr_9rem] items-center gap-2 text-xs tabular-nums">
          Step {step}
          <InputBar size={size} largest={estimatedTokens(last.size)} className="h-4" />
          {formatCount(estimatedTokens(size))} tokens · {formatUsd(costUsd ?? 0)}
        </p>
      ))}
      <InputLegend size={last.size} />
    </>
  );
}

const SLIDES: { title: string; focus: LoopPart; text: string; Example(loop: FirstLoop): ReactNode }[] = [
  {
    title: 'What is sent',
    focus: 'model',
    text: 'An agent is a program that calls a model in a loop. First it sends the instructions, the task and a list of tools.',
    Example: ({ system, task, tools }) => (
      <>
        <Message label="Instructions (the system prompt)">{system}</Message>
        <Message label="Task">{task}</Message>
        <Message label="Tools">{tools.map(({ name, description }) => `${name}: ${description}`).join('\n')}</Message>
      </>
    ),
  },
  {
    title: 'What comes back',
    focus: 'call',
    text: 'The model can only write text. It cannot run anything. So it writes the name of a tool, and the values to use. This is a call.',
    Example: ({ turns: [first] }) => (
      <Message label="The model's reply">
        {first?.calls[0]?.tool}({first?.calls[0]?.input})
      </Message>
    ),
  },
  {
    title: 'Who runs the tool',
    focus: 'tools',
    text: 'The program runs the tool, not the model. So the program can check each call first, and refuse it. Such a check is a guard.',
    Example: ({ turns: [first] }) => <Message label="The tool's result">{first?.calls[0]?.result}</Message>,
  },
  {
    title: 'Why each step costs more',
    focus: 'result',
    text: 'The model remembers nothing. At each step, the program sends everything again, with the new result added. You pay for every token (about ¾ of a word) each time it is sent.',
    Example: GrowingRequests,
  },
  {
    title: 'How it ends',
    focus: 'model',
    text: 'The loop ends when the model answers without a call. If the model never does, only a guard can end it. The lessons show how that happens.',
    Example: ({ turns }) => <Message label={`The model's reply at step ${turns.length}`}>{turns.at(-1)?.text}</Message>,
  },
];

export function FirstLoopDialog() {
  const { value: loop, error } = useAsync(() => engine().playFirstLoop(), []);
  const [at, setAt] = useState(0);
  const slide = SLIDES[at];
  const isLast = at === SLIDES.length - 1;
  if (!slide) return null;
  return (
    <Dialog
      title="How an agent works"
      footer={
        <>
          <span className="mr-auto self-center text-muted">
            {at + 1} of {SLIDES.length}
          </span>
          <Button aria-disabled={at === 0} onClick={() => setAt(Math.max(0, at - 1))}>
            Back
          </Button>
          <Button
            look="primary"
            data-autofocus
            onClick={() => (isLast ? showLesson(catalog().opening.lesson) : setAt(at + 1))}
          >
            {isLast ? 'Start the first lesson' : 'Next'}
          </Button>
        </>
      }
    >
      <LoopPicture focus={slide.focus} />
      <section aria-live="polite" className="flex min-h-64 flex-col gap-2">
        <h3 className="text-base font-semibold">{slide.title}</h3>
        <p>{slide.text}</p>
        {loop && <slide.Example {...loop} />}
        {error && <ErrorText>{error}</ErrorText>}
      </section>
    </Dialog>
  );
}
