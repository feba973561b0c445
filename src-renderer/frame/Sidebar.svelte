<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import Monitor from '@lucide/svelte/icons/monitor';
  import Moon from '@lucide/svelte/icons/moon';
  import Search from '@lucide/svelte/icons/search';
  import Sun from '@lucide/svelte/icons/sun';
  import { workspace } from '../state/index.ts';
  import { theme, THEMES } from '../state/theme.svelte.ts';
  import { IconButton, Popover } from '../ui/index.ts';
  import logo from '../ui/logo.svg';
  import { CASE_ACTIONS } from './actions.ts';
  import { VIEWS } from './views.ts';

  const { name, path, onpalette }: { name: string; path: string; onpalette: () => void } = $props();

  const GROUPS = [
    { title: undefined, views: VIEWS.filter(({ order }) => order < 20) },
    { title: 'Examine', views: VIEWS.filter(({ order }) => order >= 20 && order < 60) },
    { title: 'Conclude', views: VIEWS.filter(({ order }) => order >= 60) },
  ];
  const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };
  const paletteKey = navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K';
</script>

<nav aria-label="Views">
  <Popover label="Case" width={240}>
    {#snippet trigger(attributes)}
      <button
        type="button"
        class="option case"
        title={path}
        aria-label="Case: {name}"
        {...attributes}
      >
        <img src={logo} alt="" width="20" height="20" />
        <strong class="grow truncate">{name}</strong>
        <ChevronsUpDown size={13} />
      </button>
    {/snippet}
    {#snippet children(close)}
      {#each Object.values(CASE_ACTIONS) as action (action.label)}
        <button
          type="button"
          class="option"
          onclick={() => {
            close();
            void action.run();
          }}
        >
          <action.icon size={14} />{action.label}
        </button>
      {/each}
    {/snippet}
  </Popover>
  <button type="button" class="option find" onclick={onpalette}>
    <Search size={14} /><span class="grow">Find</span><kbd>{paletteKey}</kbd>
  </button>
  <div class="views">
    {#each GROUPS as { title, views } (title)}
      {#if title && views.length > 0}<p>{title}</p>{/if}
      {#each views as view (view.name)}
        <a
          class="option"
          href="#/{view.name}"
          aria-current={view.name === workspace.view ? 'page' : undefined}
          onclick={(event) => {
            event.preventDefault();
            workspace.revisit(view.name);
          }}
        >
          <view.icon size={15} />{view.title}
        </a>
      {/each}
    {/each}
  </div>
  <div class="row foot">
    <IconButton
      icon={ArrowLeft}
      size="sm"
      label="Back"
      data-repeats
      onclick={() => history.back()}
    />
    <IconButton
      icon={ArrowRight}
      size="sm"
      label="Forward"
      data-repeats
      onclick={() => history.forward()}
    />
    <span class="grow"></span>
    {#each THEMES as choice (choice)}
      <IconButton
        icon={THEME_ICONS[choice]}
        size="sm"
        label="Use the {choice} theme"
        aria-pressed={theme.choice === choice}
        onclick={() => theme.choose(choice)}
      />
    {/each}
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: var(--space-1);
    width: 184px;
    padding: 10px var(--space-2);
    border-right: var(--hairline);
    background: var(--bg-subtle);
  }
  nav :global(.option svg) {
    color: var(--text-faint);
  }
  .case {
    padding-left: 6px;
  }
  .find {
    color: var(--text-muted);
  }
  .views {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 1px;
    margin-top: var(--space-2);
    overflow: auto;
  }
  p {
    margin: var(--space-4) var(--space-2) var(--space-1);
    color: var(--text-faint);
    font-size: var(--text-xs);
    font-weight: 500;
  }
  a {
    color: var(--text-muted);
    font-weight: 500;
    text-decoration: none;
  }
  a[aria-current] {
    color: var(--text);
  }
  nav a[aria-current] :global(svg) {
    color: var(--accent);
  }
  .foot {
    gap: 2px;
    padding: 0 var(--space-1);
  }
</style>
