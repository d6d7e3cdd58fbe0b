import { freeName } from '../../core/names';
import { EXPERIMENT } from '../../scenario/experiment-limits';
import type { Variant } from '../../scenario/experiment-schema';
import { currentDraft, edit } from './draft';
import { closeDialog, showScreen, TUNE_SCREEN } from './page';

const nameAmong = (variants: readonly Variant[], wanted: string) =>
  freeName(
    wanted,
    variants.map(({ name }) => name),
  );

/** Adds a variant, with an unchanged one to compare it with, and shows it. */
export function addVariant(name: string, set: NonNullable<Variant['set']>): void {
  const { variants = [] } = currentDraft().input;
  const hasBaseline = variants.some((variant) => Object.keys(variant.set ?? {}).length === 0);
  const earlier = hasBaseline ? variants : [{ name: nameAmong(variants, EXPERIMENT.baseline) }, ...variants];
  edit(['variants'], [...earlier, { name: nameAmong(earlier, name), set }]);
  closeDialog();
  showScreen(TUNE_SCREEN);
}
