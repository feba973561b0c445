<script lang="ts">
  import type { Axis } from '../../../src-main/reader/axis.ts';
  import { call } from '../../host/index.ts';
  import { cutoffPosition } from '../../state/cutoffs.ts';
  import { toasts, workspace } from '../../state/index.ts';
  import { Segmented } from '../../ui/index.ts';
  import { sliderScale } from './slider-scale.ts';

  const { axis }: { axis: Axis } = $props();

  const PRESETS = [
    { value: 'pre', label: 'PRE', hint: 'Before the first action' },
    { value: 'live', label: 'LIVE', hint: 'At a point during the run' },
    { value: 'post', label: 'POST', hint: 'Everything, with no cutoff' },
  ] as const;
  type Preset = (typeof PRESETS)[number]['value'];

  const current = $derived.by((): Preset => {
    const position = cutoffPosition(axis, workspace.contract);
    if (position === Infinity) return 'post';
    const isBeforeFirst =
      workspace.contract.before !== undefined && position === axis.first.position;
    return isBeforeFirst || position < axis.first.position ? 'pre' : 'live';
  });

  /** No ordinal comes before 0, so such a run's PRE is "before its first record". */
  async function goBeforeFirstRecord(): Promise<void> {
    const { owner, run } = workspace.contract;
    const contract = { owner, run, cutoff: axis.first.cutoff };
    const { rows } = await call('records.page', {
      contract,
      limit: 1,
      placeholders: ['integrity_mismatch', 'unregistered'],
    });
    workspace.amendContract({ cutoff: undefined, before: rows[0]?.ref });
  }

  function choose(preset: Preset): void {
    if (preset === 'post') workspace.setCutoff(undefined);
    else if (preset === 'live') {
      if (current !== 'live') workspace.setCutoff(sliderScale(axis).cutoffOf(0.49));
    } else if (axis.pre) workspace.setCutoff(axis.pre.cutoff);
    else goBeforeFirstRecord().catch((error) => toasts.fail(error));
  }
</script>

<Segmented
  label="Cutoff presets"
  options={PRESETS}
  bind:value={() => current, (preset) => choose(preset ?? 'post')}
/>
