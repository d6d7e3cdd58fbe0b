import { useState } from 'react';
import { LIMITS } from '@/lib/core/limits';
import { LIMITS_OF_MARKING } from '@/lib/lessons/class/report';
import { listDrafts } from '@/lib/page/storage/drafts';
import { engine } from '@/lib/page/store/engine';
import { catalog } from '@/lib/page/store/page';
import { remember } from '@/lib/page/store/tab';
import { UNTITLED } from '../../shell/scenario-menu';
import { Dialog } from '../../ui/dialog';
import { Field, Hint, Section } from '../../ui/field';
import { Checkbox, TextInput } from '../../ui/inputs';
import { useAsync } from '../../ui/use-async';
import { LinkForLearners, toAddress } from '../lesson-link';

/** The built-in lessons, and then those in the Playground. */
async function listLessons() {
  const builtIn = catalog().lessons.map(async ({ id, name }, index) => {
    const input = await engine().lessonAsSet(id);
    return input ? { id, name: `${index + 1}. ${name}`, shared: { input, base: input, lesson: id } } : [];
  });
  const own = (await listDrafts().catch(() => [])).flatMap(({ id, input }) =>
    input.lesson ? { id, name: `Yours: ${input.name || UNTITLED}`, shared: { input, base: input } } : [],
  );
  return [...(await Promise.all(builtIn)).flat(), ...own];
}

export function AssignDialog() {
  const lessons = useAsync(listLessons, []).value ?? [];
  const [title, setTitle] = useState('');
  const [chosen, setChosen] = useState<string[]>([]);
  const { value: fragment, error } = useAsync(async () => {
    if (chosen.length === 0) return undefined;
    const assigned = lessons.filter(({ id }) => chosen.includes(id)).map(({ shared }) => shared);
    const made = await engine().linkToAssignment({ title: title.trim() || 'Assignment', lessons: assigned });
    remember('sent', toAddress(made));
    return made;
  }, [title, chosen]);
  return (
    <Dialog
      wide
      title="Make an assignment"
      lead="One link to several lessons. Each learner hands back one link or file."
    >
      <Field label="Title">
        {(control) => (
          <TextInput
            data-autofocus
            placeholder="Assignment"
            maxLength={LIMITS.nameLength}
            value={title}
            onChange={setTitle}
            {...control}
          />
        )}
      </Field>
      <Section title="Lessons" aside={`${chosen.length} chosen`}>
        <div className="gap-x-6 wrap-anywhere *:break-inside-avoid *:py-1 sm:columns-2">
          {lessons.map(({ id, name }) => (
            <Checkbox
              key={id}
              checked={chosen.includes(id)}
              disabled={!chosen.includes(id) && chosen.length >= LIMITS.assignedLessons}
              onChange={(on) => setChosen(on ? [...chosen, id] : chosen.filter((each) => each !== id))}
            >
              {name}
            </Checkbox>
          ))}
        </div>
      </Section>
      <LinkForLearners label="Link for learners" fragment={fragment} error={error} />
      <Hint text={fragment ? `Keep this link to mark with. ${LIMITS_OF_MARKING}` : 'Choose lessons to get the link.'} />
    </Dialog>
  );
}
