import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReadinessCheck } from '@/lib/lint/readiness';
import { useDraft } from '@/lib/page/store/draft';
import { catalog, openDialog, showLesson } from '@/lib/page/store/page';
import { guardTitle } from '../playground/guards/guard-words';
import { editTool } from '../playground/setup/tool-card';
import { Button, TextButton } from '../ui/button';
import { Dialog } from '../ui/dialog';

function controlOf({ control }: ReadinessCheck): [label: string, open: () => void] {
  const [part, key] = control;
  if (part === 'guards') return [`Open ${guardTitle(String(key))}`, () => openDialog({ is: 'guard', id: String(key) })];
  if (part !== 'tools') return ['Choose its tools', () => openDialog({ is: 'part', path: control })];
  if (typeof key === 'number') return ['Edit the error', () => editTool(key, 'responses')];
  return ['Attach a tool', () => openDialog({ is: 'attach' })];
}

function Check({ check }: { check: ReadinessCheck }) {
  const { ok, question, detail } = check;
  const lesson = catalog().lessons[check.lesson - 1];
  const [label, open] = controlOf(check);
  const Icon = ok ? CircleCheck : TriangleAlert;
  return (
    <li className="flex gap-2.5 py-2">
      <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${ok ? 'text-green' : 'text-amber'}`} />
      <div className="min-w-0 wrap-anywhere">
        <p className="font-semibold">
          {question} <span className={ok ? 'text-green' : 'text-amber'}>{ok ? 'Yes' : 'No'}</span>
        </p>
        <p className="text-muted">{detail}</p>
        {!ok && (
          <div className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1">
            <Button small onClick={open}>
              {label}
            </Button>
            {lesson && (
              <TextButton className="text-xs" onClick={() => showLesson(lesson.id)}>
                Lesson {check.lesson}: {lesson.name}
              </TextButton>
            )}
          </div>
        )}
      </div>
    </li>
  );
}

export function ReadinessDialog() {
  const checks = useDraft(({ inspection }) => inspection?.readiness) ?? [];
  const gapsFirst = checks.toSorted((one, other) => Number(one.ok) - Number(other.ok));
  return (
    <Dialog
      title="Ready for real use?"
      lead="What any agent needs before it meets real money. This reads the set-up, and runs nothing."
    >
      <ul className="-my-2 divide-y">
        {gapsFirst.map((check) => (
          <Check key={check.id} check={check} />
        ))}
      </ul>
    </Dialog>
  );
}
