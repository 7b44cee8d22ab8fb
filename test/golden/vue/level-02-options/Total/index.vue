<script>
import { defineComponent } from "vue";
import { euros } from "../api";

export default defineComponent({
  setup() {
    function reset() {}
    return { reset, euros };
  },
});
</script>

<template><b @click="reset">{{ euros() }}</b></template>
