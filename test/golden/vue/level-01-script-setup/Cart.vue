<template>
  <!-- <PriceTag /> and {{ pay() }} are only mentioned here. -->
  <button v-focus title="pay()" @click="pay">pay</button>
  <price-tag :key="line.total()" v-for="(line, index) in lines" :cents="index" />
  <template v-if="lines.length < LIMIT &amp;&amp; line()">
    <PriceTag v-slot="{ euros }" :cents="euros(1)">{{ euros(2) }}</PriceTag>
  </template>
  <Button @click="index(); pay($event)" :gross />
  <p v-pre>{{ pay() }}</p>
</template>

<script lang="ts">
export const LIMIT = <number>3;
</script>

<script setup lang="ts">
import Button from "./Button.vue";
import PriceTag from "./PriceTag.vue";
import { euros, load } from "./shop";

const lines = load();
const gross = 1;
const colour = "red";
const vFocus = {};
function line() {}
function index() {}
function pay() {}
</script>

<style>
.pay { color: v-bind(colour); }
</style>
