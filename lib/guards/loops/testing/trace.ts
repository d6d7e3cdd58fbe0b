import { asText } from '../../../core/json';
import { draw } from '../../../core/random';
import { transcriptToEvents } from '../../../run/transcript';
import { createMonitor } from '../../monitor';
import { GUARDS } from '../../registry';

/** The messages of one step that makes one call. */
export const did = (name, args, result) => [
  { role: 'assistant', text: '', reasoning: '', calls: [{ id: 'c', name, input: JSON.stringify(args) }] },
  { role: 'tool', callId: 'c', name, text: asText(result), isError: false },
];
export const said = (text) => ({ role: 'assistant', text, reasoning: '', calls: [] });
export const user = (text) => ({ role: 'user', text });

export const NAMES =
  'amber birch cedar delta ember fjord grove heath islet juniper kelp larch moss nettle oak pine quartz reed sedge thorn umber vale wren yew'.split(
    ' ',
  );

export const rounds = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const pick = (items, index) => items[index % items.length];
export const jitter = (index, most) => Math.floor(draw(1, 'jitter', index) * most);
export const at = (index) => `2027-05-11T14:${10 + index}:${10 + jitter(index, 49)}+08:00`;
export const hash = (index) => Math.floor(draw(1, 'hash', index) * 2 ** 48).toString(16);

/** The first stop that the Loops guards call for, as they come, on a log that declares no tools. */
export function stopIn([task, ...rest], alter = (message) => message) {
  const loops = GUARDS.filter(({ group }) => group === 'loops');
  const monitor = createMonitor(loops.map((guard) => ({ guard, options: guard.options.parse({}) })));
  const { events } = transcriptToEvents({ messages: [user(task), ...rest.flat(4).map(alter)] }, (text) => text.length);
  const stop = events.flatMap((event) => monitor.push(event)).find(({ action }) => action === 'stop');
  if (stop?.crashed) throw new Error(stop.message);
  return stop;
}
