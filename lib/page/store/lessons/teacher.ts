import type { ScenarioInput } from '../../../scenario/schema';
import { listDrafts } from '../../storage/drafts';
import { engine } from '../engine';
import { recall } from '../tab';

/** Lessons from links and files are left out. Otherwise, a learner's rewritten copy would count as the teacher's. */
export async function listOwnLessons() {
  const drafts = await listDrafts().catch(() => []);
  const written = drafts.flatMap(({ input, foreign }) => (input.lesson && !foreign ? input : []));
  return { sent: recall('sent') ?? '', written };
}

/** A link carries its own copy of a lesson, which a learner could have made easier. */
export async function isKnownLesson(base: ScenarioInput): Promise<boolean> {
  return (await engine().classApi()).isOwnLesson(base, await listOwnLessons());
}
