<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { command, query, workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Badge, Button, EmptyState, IconButton, Loaded, Section } from '../../ui/index.ts';
  import ToolDialog from './ToolDialog.svelte';
  import { ACTS, detailsOf, SOURCES, type SeenTool } from './wording.ts';

  const seen = query('tools.list', () => ({ contract: workspace.contract }));
  const unexplained = $derived(seen.value?.tools.filter(({ suggestion }) => suggestion) ?? []);
  let editing = $state.raw<SeenTool>();

  function accept(tools: readonly SeenTool[]): void {
    const accepted = tools.map(({ name, suggestion }) => [name, suggestion] as const);
    void command('tools.set', { tools: Object.fromEntries(accepted) });
  }
</script>

<Section
  title="Tools seen"
  count={seen.value?.tools.length}
  description="A tool that nobody has explained may have changed anything, and makes no effect until you say so. Your answers are saved in the policy."
>
  {#snippet actions()}
    {#if unexplained.length > 1}
      <Button size="sm" icon={Check} onclick={() => accept(unexplained)}>
        Accept {counted(unexplained.length, 'suggestion')}
      </Button>
    {/if}
  {/snippet}
  <Loaded query={seen}>
    {#snippet children({ tools })}
      <div class="card">
        {#if tools.length === 0}
          <EmptyState
            icon={Wrench}
            title="No tool to explain"
            description="No call of an agent is admitted."
          />
        {:else}
          <table class="table">
            <thead>
              <tr>
                <th>Tool</th>
                <th class="numeric">Calls</th>
                <th>What it does</th>
                <th>Said by</th>
                <th><span class="visually-hidden">Actions</span></th>
              </tr>
            </thead>
            <tbody>
              {#each tools as tool (tool.name)}
                {const meaning = $derived(tool.suggestion ?? tool.meaning)}
                <tr>
                  <th scope="row">
                    <button
                      type="button"
                      class="link mono"
                      title="Inspect a call of it"
                      onclick={() => workspace.inspect(tool.example)}
                    >
                      {tool.name}
                    </button>
                  </th>
                  <td class="numeric">{formatCount(tool.calls)}</td>
                  <td class="does">
                    {#if tool.suggestion}<Badge tone="unknown">suggested</Badge>{/if}
                    {ACTS[meaning.does]}
                    <div class="muted small">{detailsOf(meaning)}</div>
                  </td>
                  <td class="muted">{SOURCES[tool.source]}</td>
                  <td>
                    <div class="row end">
                      {#if tool.suggestion}
                        <Button
                          size="sm"
                          aria-label="Accept the suggestion for {tool.name}"
                          onclick={() => accept([tool])}
                        >
                          Accept
                        </Button>
                      {/if}
                      <IconButton
                        icon={Pencil}
                        size="sm"
                        label="Say what {tool.name} does"
                        onclick={() => (editing = tool)}
                      />
                    </div>
                  </td>
                </tr>
              {/each}
            </tbody>
          </table>
        {/if}
      </div>
    {/snippet}
  </Loaded>
</Section>

{#if editing}<ToolDialog tool={editing} onclose={() => (editing = undefined)} />{/if}

<style>
  .does {
    width: 50%;
    padding-block: 6px;
    white-space: normal;
  }

  .end {
    justify-content: flex-end;
  }
</style>
