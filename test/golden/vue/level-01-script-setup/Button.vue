<script setup lang="tsx">
import PriceTag from "./PriceTag.vue";

const Free = () => <PriceTag cents={0} />;
</script>

<template lang="pug">
ul.prices
  //- price-tag
  li(v-for="Free in [1, 2]") {{ Free }}
  li: price-tag(:cents="1", @click="Free")
</template>
