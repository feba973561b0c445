<script lang="ts">
  import { onMount } from 'svelte';
  import { asCallError, onMenuCommand, type MenuCommand } from '../host/index.ts';
  import { picking } from '../host/picker.svelte.ts';
  import { session, workspace } from '../state/index.ts';
  import { theme } from '../state/theme.svelte.ts';
  import { Dialog, ErrorState, JobProgress } from '../ui/index.ts';
  import ImportDialog from '../views/import/ImportDialog.svelte';
  import Start from '../views/start/Start.svelte';
  import { CASE_ACTIONS } from './actions.ts';
  import CaseWindow from './CaseWindow.svelte';
  import ConfirmLoss from './ConfirmLoss.svelte';
  import DropZone from './DropZone.svelte';
  import Palette from './Palette.svelte';
  import PathPicker from './PathPicker.svelte';
  import Toasts from './Toasts.svelte';

  const started = session.start();
  const current = $derived(session.state?.current);
  let isPaletteOpen = $state(false);

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.isDark ? 'dark' : 'light';
  });
  onMount(() => onMenuCommand((command) => void started.then(() => obey(command))));

  function obey(command: MenuCommand): void {
    if (command.name === 'open-path') void session.open(command.path);
    else if (command.name === 'palette') isPaletteOpen = true;
    else if (command.name === 'export') workspace.revisit('export');
    else if (command.name === 'back' || command.name === 'forward') history[command.name]();
    else void CASE_ACTIONS[command.name].run();
  }

  function press(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
    event.preventDefault();
    isPaletteOpen = !isPaletteOpen;
  }
</script>

<svelte:head><title>{current ? `${current.name} – Knowable` : 'Knowable'}</title></svelte:head>
<svelte:window onkeydown={press} />

{#await started then}
  {#if current}
    {#key current.path}<CaseWindow
        name={current.name}
        path={current.path}
        onpalette={() => (isPaletteOpen = true)}
      />{/key}
  {:else}
    <Start />
  {/if}
{:catch error}
  <main class="padded">
    <ErrorState error={asCallError(error)} onretry={() => location.reload()} />
  </main>
{/await}

{#if session.isRunning && session.progress}
  <Dialog title="One moment" size="sm" onclose={() => session.cancel()}>
    <JobProgress job={session} />
  </Dialog>
{/if}
{#key session.pathsToImport}
  {#if session.pathsToImport}
    <ImportDialog
      paths={session.pathsToImport}
      onclose={() => (session.pathsToImport = undefined)}
    />
  {/if}
{/key}
{#if isPaletteOpen}<Palette onclose={() => (isPaletteOpen = false)} />{/if}
{#key picking.current}{#if picking.current}<PathPicker picker={picking.current} />{/if}{/key}
<ConfirmLoss />
<DropZone />
<Toasts />
