<script lang="ts">
  import { CAUSE_MEANINGS } from '../../../src-main/model/causes.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, inWords } from '../../ui/format.ts';
  import { Loaded, RecordChip, Section } from '../../ui/index.ts';
  import OutcomeBadge from './OutcomeBadge.svelte';

  const { owner }: { owner: string } = $props();

  const graded = query('runs.verdict', () => ({ contract: workspace.contract, owner }));

  function showEnd(output: HTMLElement): void {
    output.scrollTop = output.scrollHeight;
  }
</script>

<Loaded query={graded} label="Reading the verifier’s files">
  {#snippet children(verdict)}
    <div class="page">
      {#if verdict}
        {const {
          outcome,
          reward,
          ref,
          cause,
          exception,
          failed_tests: tests,
          output,
        } = $derived(verdict)}
        <div class="stack">
          <div class="row wrap">
            <OutcomeBadge {outcome} graded={verdict.graded} />
            <strong>{reward === null ? 'No reward' : `Reward ${JSON.stringify(reward)}`}</strong>
            {#if ref}<RecordChip {ref} label="the result" />{/if}
            <span class="muted small">The agent was not shown its grading.</span>
          </div>
          {#if cause}
            <p><strong>Cause: {inWords(cause.cause)}.</strong> {CAUSE_MEANINGS[cause.cause]}</p>
            {#if cause.refs[0] && cause.quote}
              <div class="row">
                <q class="truncate grow" title={cause.quote}>{cause.quote}</q><RecordChip
                  ref={cause.refs[0]}
                  label="the record"
                />
              </div>
            {/if}
          {/if}
        </div>
        {#if exception}
          <Section title="Exception">
            {@render named(exception.type ?? '', exception)}
          </Section>
        {/if}
        {#if tests.length > 0}
          <Section title="Failed tests" count={tests.length}>
            {#each tests as test (test)}{@render named(test.name, test)}{/each}
          </Section>
        {/if}
        {#if output}
          <Section
            title="What the verifier printed"
            description={output.omitted > 0
              ? `Its end, after ${counted(output.omitted, 'character')}.`
              : undefined}
          >
            {#snippet actions()}<RecordChip ref={output.ref} label="the whole output" />{/snippet}
            <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
            <pre class="mono card padded" tabindex="0" {@attach showEnd}>{output.ending}</pre>
          </Section>
        {/if}
      {:else}
        <p class="muted">Nothing that grades this run is admitted.</p>
      {/if}
    </div>
  {/snippet}
</Loaded>

{#snippet named(name: string, { message, ref }: { message: string; ref: string })}
  <div class="card padded">
    <div class="row">
      <strong class="grow">{name}</strong><RecordChip {ref} label="the record" />
    </div>
    {#if message && message !== name}<p class="mono message">{message}</p>{/if}
  </div>
{/snippet}

<style>
  strong,
  .message,
  pre {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  pre {
    max-height: 340px;
    margin: 0;
    overflow: auto;
  }
</style>
