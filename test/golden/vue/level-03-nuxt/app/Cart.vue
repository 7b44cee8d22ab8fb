<script setup lang="ts">
import { euros } from "~/lib/money";

useCart();
hidden();
round();
findOrder();
</script>

<template>
  <cart-line />
  <LazyCartTotal>{{ euros() }}</LazyCartTotal>
  <Line />
</template>
