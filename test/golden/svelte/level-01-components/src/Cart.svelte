<script lang="ts">
  import PriceTag, { euros } from "$lib/PriceTag.svelte";
  import { cart, load, tooltip } from "$lib/shop";
  import { reset } from "$lib/state.svelte";

  const cents = 1;
  function line() {}
  function pay() {}
</script>

<!-- {pay()} -->
{#each load() as line, index (line.total())}
  <PriceTag {cents} title="pay() for {euros(index)}" />
{:else}
  {line()} isn't {"}"} {$cart.length}
{/each}
{#await load() then pay}{pay()}{:catch}{pay()}{/await}
{#snippet row(euros)}
  <button use:tooltip onclick={() => reset(euros())}>pay</button>
{/snippet}
{#if cents > 1}
  {@const pay = 2}
  {@render row(pay)}
{:else if pay()}
  <PriceTag let:pay>{pay}</PriceTag>
{/if}

<style>
  b { color: red; }
</style>
