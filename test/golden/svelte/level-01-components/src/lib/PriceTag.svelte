<script context="module">
  export function euros() {}
</script>

<script>
  export let cents;
</script>

<b>{euros(cents)}</b>
