import { InputError } from '../../core/errors';
import { isWithin, valueAt, withValueAt } from '../../core/paths';
import { GUARDS } from '../../guards/registry';
import { distrustPrice, MODEL_KEYS } from '../../run/live-review';
import { dropOldPrice } from '../../run/pricing';
import { applySettings, readSetting, type Setting } from '../../scenario/edits/settings';
import { distrustTools } from '../../scenario/protection';
import { realToolsOf } from '../../scenario/real-parts';
import { sayAside } from '../terminal';
import type { Source } from './source';

const PRICE = ['model', 'price'];

/** The rest of a scenario is already in the log, as what the model was shown. */
const CHANGEABLE_ON_RESUME = /^(guards|model|expect|closingReport)(\.|$)/;

/** The source with the user's own changes, which are trusted where the source is not. */
export async function withSettings(source: Source, typed: string[], seed: number | undefined): Promise<Source> {
  const settings: Setting[] = typed.map((text) => readSetting(source.input, text));
  if (seed !== undefined) settings.push(['seed', seed]);
  const levels = realToolsOf(source.input).flatMap(({ name }) => [
    `tools.${name}.sideEffect`,
    `tools.${name}.idempotent`,
  ]);
  const isFixed = ([path]: Setting) => !CHANGEABLE_ON_RESUME.test(path) && !levels.includes(path);
  const fixed = source.kind === 'log' && !source.forks && settings.find(isFixed);
  if (fixed)
    throw new InputError(
      `${fixed[0]} cannot change in mid-run. Only guards, model, expect and a real tool's level can.`,
    );

  const sets = (key: string, model = 'model') =>
    settings.some(([path]) => isWithin(path, `${model}.${key}`) || path === model);
  const isForeign = source.kind !== 'scenario';
  // A price given with `--set` replaces the whole of a stranger's price, so that none of its rates remain.
  const dropsPrice = isForeign && sets('price') && valueAt(source.input, PRICE) !== undefined;
  const priced = dropsPrice ? withValueAt(source.input, PRICE, undefined) : source.input;
  const base = isForeign ? distrustTools(priced, [], GUARDS) : priced;
  const applied = settings.length > 0 || base !== source.input ? applySettings(base, settings) : source;
  const changed = sets('price') ? applied : await dropOldPrice(source.scenario, applied);
  const checked = isForeign
    ? await distrustPrice(
        changed,
        MODEL_KEYS.filter((model) => !sets('price', model)),
      )
    : changed;
  if (checked !== changed) sayAside(`The ${source.kind}'s price is under the known one, so the known one is used.`);
  return { ...source, ...checked, folder: sets('tokenizer') ? '.' : source.folder };
}
