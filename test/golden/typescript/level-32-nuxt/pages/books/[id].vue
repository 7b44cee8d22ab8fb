<script setup lang="ts">
function remove(id: number) {
  return $fetch(`/api/books/${id}`, { method: "DELETE" });
}
</script>

<template>
  <button @click="remove(1)">Remove</button>
</template>
