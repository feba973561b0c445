<script lang="ts">
  import { command } from '../../state/index.ts';
  import { Button, TextInput } from '../../ui/index.ts';

  let name = $state('');

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    const added = name;
    if (added.trim() && (await command('reviewer.add', { name: added })) && name === added)
      name = '';
  }
</script>

<div class="row">
  <div class="grow">
    <TextInput
      label="New reviewer’s name"
      hideLabel
      placeholder="New reviewer’s name"
      bind:value={name}
      onkeydown={(event) => event.key === 'Enter' && !event.isComposing && add(event)}
    />
  </div>
  <Button onclick={add}>Add reviewer</Button>
</div>
