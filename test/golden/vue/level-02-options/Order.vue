<template>
  <total :sum="total" @click="save()">{{ note | short }} {{ euros() }}</total>
</template>

<script>
import { euros, save } from "./api";
import Total from "./Total";

export default {
  components: { Total },
  filters: {
    short(text) {},
  },
  computed: {
    total() {
      return euros();
    },
    note: {
      get() {},
      set(text) {},
    },
  },
  watch: {
    total() {
      this.save();
    },
  },
  methods: {
    save() {
      save(this.total);
    },
  },
};
</script>
