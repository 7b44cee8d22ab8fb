<template><b>{{ cents }}</b></template>
