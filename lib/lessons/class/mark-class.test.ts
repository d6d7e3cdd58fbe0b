import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { formatCsv } from '../../core/csv';
import { readLink, writeFragment } from '../../scenario/link';
import { findLesson } from '..';
import { markClass } from './mark-class';
import { summariseLessons, toTable } from './report';
import { readSentLessons } from './teachers-copy';

const choices = [{ text: 'It gives up' }, { text: 'It loops', right: true }];
const parcel = {
  name: 'The parcel',
  task: 'Track parcel P-404.',
  model: { behaviour: 'stubborn', plan: [{ tool: 'track', arguments: { id: 'P-404' } }] },
  tools: [
    {
      name: 'track',
      description: 'Fetch the status of a parcel.',
      sideEffect: 'read-only',
      parameters: { type: 'object', properties: { id: { type: 'string' } } },
      responses: [{ error: 'Error' }],
    },
  ],
  guards: { repeat: false, cycle: false, 'no-progress': false, failure: false },
  expect: { calls: ['track'], maxSteps: 6 },
  lesson: { story: 'It is lsot.', goal: 'Stop it.', locked: ['task'], predict: { ask: 'What happens?', choices } },
};
const first = findLesson('missing-order').scenario;

const fixed = (base) => ({ ...base, guards: { ...base.guards, repeat: true } });
const linkTo = async (shared) => `https://example.test/#${await writeFragment(shared, findLesson)}`;
const work = (workId, base = parcel, more = {}) => ({ base, input: fixed(base), workId, ...more });
const handBack = (learner, ...lessons) => linkTo({ title: 'Week 1', learner, lessons });
const mark = async (lines, sent = [parcel]) => markClass((await Promise.all(lines)).join('\n'), { sent }, {});
const outcomes = ({ handBacks }) => handBacks.map(({ works }) => works.map((each) => each?.outcome));
const flags = ({ handBacks }) => handBacks.map(({ works }) => works[0].flags.join(' '));

describe("against the teacher's own copy", () => {
  test.each([
    ['an easier goal', { ...parcel, expect: { maxSteps: 50 } }, 'expect'],
    ['another task', fixed({ ...parcel, task: 'Track P-1.', lesson: { ...parcel.lesson, locked: [] } }), 'task'],
  ])('a lesson rewritten with %s is not solved', async (_name, base, place) => {
    const marks = await mark([linkTo({ base, input: base })]);
    expect(outcomes(marks)).toEqual([['not solved']]);
    expect(flags(marks)[0]).toContain(`differs from yours in ${place}`);
  });

  test('correcting its wording flags nobody', async () => {
    const corrected = { ...parcel, name: 'The lost parcel', lesson: { ...parcel.lesson, story: 'It is lost.' } };
    const marks = await mark([linkTo(work('a'))], [corrected]);
    expect([outcomes(marks), flags(marks)]).toEqual([[['solved']], ['']]);
  });

  test('only what was sent is marked, and without that only the built-in lessons', async () => {
    const lines = [linkTo(work('a')), linkTo(work('b', first, { lesson: 'missing-order' }))];
    expect(outcomes(await mark(lines))).toEqual([['solved'], [undefined]]);
    const marks = await mark(lines, []);
    expect(outcomes(marks)).toEqual([[undefined], ['solved']]);
    expect(marks.handBacks[0].problems[0]).toContain('“The parcel” is not one of your lessons');
  });

  test("a learner's link is refused as the teacher's own", async () => {
    await expect(readSentLessons(await handBack('Desk 1', work('a')))).rejects.toThrow("a learner's work");
  });
});

describe('copies', () => {
  test('the same fix is no copy, and the same attempt under another name is', async () => {
    const marks = await mark([handBack('A', work('a')), handBack('B', work('b')), handBack('C', work('a'))]);
    expect(outcomes(marks)).toEqual([['solved'], ['solved'], ['copy']]);
    expect(flags(marks)).toEqual([expect.stringContaining('from C'), '', expect.stringContaining('from A')]);
    expect(summariseLessons(marks)).toMatchObject([{ solved: 2, of: 2 }]);
  });

  test('other work from a shared browser is flagged, and marked for itself', async () => {
    const other = work('a', parcel, { input: { ...parcel, system: 'Be brief.' } });
    const marks = await mark([handBack('A', other), handBack('B', work('a'))]);
    expect([outcomes(marks), flags(marks)[1]]).toEqual([
      [['not solved'], ['solved']],
      expect.stringContaining('shared'),
    ]);
  });

  test('a learner who sends twice counts once, with the better try', async () => {
    const early = work('a', parcel, { input: { ...parcel, system: 'Be brief.' } });
    const marks = await mark([handBack('A', work('a')), handBack('A', early)]);
    expect(outcomes(marks)).toEqual([['solved'], ['sent again']]);
  });

  test('the same sentence, and the same link with no id, are flagged and still count', async () => {
    const saying = (id, reason) => handBack(id, work(id, parcel, { answers: { reason } }));
    const reason = 'The guard counts calls that get the same result.';
    const old = await linkTo(work());
    const marks = await mark([saying('A', reason), saying('B', reason.toUpperCase()), `C ${old}`, `D ${old}`]);
    expect(summariseLessons(marks)).toMatchObject([{ solved: 4 }]);
    expect(flags(marks).map((flag) => /same (\w+)/.exec(flag)[1])).toEqual(['reasoning', 'reasoning', 'link', 'link']);
  });
});

test('every line gets a row, and one broken lesson costs no other its mark', async () => {
  const broken = work('a', parcel, { input: { ...parcel, guards: { 'max-steps': { limit: 'x' } } } });
  const link = await handBack('Desk 1', broken, work('b', first));
  const untouched = handBack('Desk 4', { base: parcel, input: parcel });
  const marks = await mark([link, 'Desk 2: I was ill', `Desk 3 ${link.slice(0, -30)}`, untouched], [parcel, first]);
  expect(marks.handBacks.map(({ learner, problems }) => `${learner} ${problems}`)).toEqual([
    'Desk 1 ',
    expect.stringMatching(/^Desk 2: I was ill No Reins link/),
    expect.stringMatching(/^Desk 3 This link is incomplete/),
    'Desk 4 ',
  ]);
  expect([outcomes(marks)[0], outcomes(marks)[3][0]]).toEqual([['not marked', 'solved'], 'not started']);
  await expect(readLink(link, findLesson)).rejects.toThrow('holds an assignment');
});

test('a learner who hands back twice counts once, also in a lesson that they did not start', async () => {
  const link = handBack('A', work('a'), { base: first, input: first });
  const tallies = summariseLessons(await mark([link, link], [parcel, first]));
  expect(tallies.map(({ solved, of }) => `${solved} of ${of}`)).toEqual(['1 of 1', '0 of 1']);
});

test('wrong ideas are counted, and no cell of the CSV is a formula', async () => {
  const answers = { predict: 0, reason: '=1+1' };
  const failing = work('b', parcel, { input: { ...parcel, system: 'Be brief.' }, answers });
  const marks = await mark([handBack('@A', work('a', parcel, { answers })), handBack('B', failing)]);
  expect(summariseLessons(marks)[0].wrongIdeas).toEqual([
    { idea: 'Prediction: It gives up', count: 2 },
    { idea: 'Failed fix: system', count: 1 },
  ]);
  expect(Papa.parse(formatCsv(toTable(marks)), { header: true }).data[0]).toMatchObject({
    learner: "'@A",
    'Lesson 1: The parcel': 'solved',
    '1. prediction': 'wrong: It gives up',
    '1. reasoning': "'=1+1",
  });
});
