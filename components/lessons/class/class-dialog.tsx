import { proxy } from 'comlink';
import { Download, Upload } from 'lucide-react';
import { useEffect, useState } from 'react';
import { plural } from '@/lib/core/format';
import type { ClassMarks } from '@/lib/lessons/class/marks';
import { LIMITS_OF_MARKING, listNotes, summariseLessons } from '@/lib/lessons/class/report';
import { download } from '@/lib/page/store/downloads';
import { engine } from '@/lib/page/store/engine';
import { listOwnLessons } from '@/lib/page/store/lessons/teacher';
import { tryOrReport } from '@/lib/page/store/notices';
import { recall, remember } from '@/lib/page/store/tab';
import { Button, chooseFile } from '../../ui/button';
import { Dialog, DoneButton } from '../../ui/dialog';
import { Field, Hint, Section } from '../../ui/field';
import { TextArea, TextInput } from '../../ui/inputs';
import { useAsync } from '../../ui/use-async';
import { MarksGrid } from './marks-grid';

const classApi = () => engine().classApi();

/** Text that outlasts the dialog and a reload. */
function useRemembered(key: 'sent' | 'links') {
  const [text, setText] = useState(recall(key) ?? '');
  function type(next: string): void {
    remember(key, next);
    setText(next);
  }
  return [text, type] as const;
}

function describeClass({ handBacks }: ClassMarks): string {
  const links = handBacks.filter(({ fragment }) => fragment);
  const toCheck = links.filter((each) => listNotes(each).length > 0).length;
  const lines = handBacks.length - links.length;
  const parts = [
    plural(links.length, 'link'),
    toCheck && `${toCheck} to check`,
    lines && `${plural(lines, 'line')} with no link`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function WrongIdeas({ marks }: { marks: ClassMarks }) {
  const lessons = summariseLessons(marks);
  if (lessons.every(({ wrongIdeas }) => wrongIdeas.length === 0)) return null;
  return (
    <Section title="Commonest wrong ideas">
      <div className="grid gap-3 wrap-anywhere sm:grid-cols-2">
        {lessons.map(
          ({ name, of, wrongIdeas }, column) =>
            wrongIdeas.length > 0 && (
              <div key={column} className="flex flex-col gap-1.5 rounded-lg border p-3 text-xs">
                <h3 className="font-semibold">
                  {column + 1}. {name}
                </h3>
                {wrongIdeas.map(({ idea, count }) => (
                  <p key={idea} className="flex gap-2">
                    <strong className="w-14 shrink-0 text-amber tabular-nums">
                      {count} of {of}
                    </strong>
                    {idea}
                  </p>
                ))}
              </div>
            ),
        )}
      </div>
    </Section>
  );
}

export function ClassDialog() {
  const [sent, setSent] = useRemembered('sent');
  const [text, setText] = useRemembered('links');
  const [progress, setProgress] = useState('');
  const sentError = useAsync(async () => (await classApi()).readSentLessons(sent), [sent]).error;
  const { value, error } = useAsync(async () => {
    const onProgress = proxy((done: number, of: number) => setProgress(`Marking ${done + 1} of ${of}…`));
    return { sent, text, marks: await (await classApi()).markClass(text, await listOwnLessons(), onProgress) };
  }, [sent, text]);
  useEffect(() => () => void tryOrReport(async () => (await classApi()).cancelMarking()), []);
  const marks = value?.text === text && value.sent === sent ? value.marks : undefined;
  const addFile = (file: File) =>
    tryOrReport(async () => {
      const added = await (await classApi()).readText(file);
      setText(`${recall('links') ?? ''}\n${added}`.trim());
    });
  const exportCsv = async () => marks && download('marks.csv', await (await classApi()).exportCsv(marks));
  const footer = (
    <>
      <Button icon={Upload} className="mr-auto" onClick={() => chooseFile(addFile, '', true)}>
        Add files
      </Button>
      <Button icon={Download} disabled={!marks?.handBacks.length} onClick={() => tryOrReport(exportCsv)}>
        Export CSV
      </Button>
      <DoneButton />
    </>
  );
  return (
    <Dialog
      wide
      title="Mark a class"
      lead="All work is run again, against your own copy of each lesson."
      footer={footer}
    >
      <Field
        label="The link that you sent"
        hint="Without it, Reins marks the built-in lessons and those that you wrote in this browser."
        error={sentError}
      >
        {(control) => <TextInput className="font-mono text-xs" value={sent} onChange={setSent} {...control} />}
      </Field>
      <Field
        label="The links that came back"
        hint="Paste a chat, mails or a spreadsheet, or add the learners' files."
        error={sentError ? undefined : error}
      >
        {(control) => (
          <TextArea code data-autofocus wrap="off" className="h-20" value={text} onChange={setText} {...control} />
        )}
      </Field>
      {text.trim() && !error && (
        <Section title="Marks" aside={<span role="status">{marks ? describeClass(marks) : progress}</span>}>
          {marks && <MarksGrid marks={marks} />}
        </Section>
      )}
      {marks && <WrongIdeas marks={marks} />}
      <Hint text={LIMITS_OF_MARKING} />
    </Dialog>
  );
}
