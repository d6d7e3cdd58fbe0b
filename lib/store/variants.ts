import { EXPERIMENT } from '../formats/experiment-limits';
import type { Variant } from '../formats/experiment-schema';
import { currentDraft, edit } from './draft';
import { closeDialog, showScreen } from './page';

export const TUNE_SCREEN = 'tune';

function freeName(wanted: string, variants: readonly Variant[]): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${wanted} ${number}`;
    if (!variants.some((variant) => variant.name === name)) return name;
  }
}

/** Adds a variant, with an unchanged one to compare it with, and shows it. Gives its place in the list. */
export function addVariant(name: string, set: NonNullable<Variant['set']>): number {
  const { variants = [] } = currentDraft().input;
  const hasBaseline = variants.some((variant) => Object.keys(variant.set ?? {}).length === 0);
  const earlier = hasBaseline ? variants : [{ name: freeName(EXPERIMENT.baseline, variants) }, ...variants];
  edit(['variants'], [...earlier, { name: freeName(name, earlier), set }]);
  closeDialog();
  showScreen(TUNE_SCREEN);
  return earlier.length;
}
