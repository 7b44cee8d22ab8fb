<template><b /></template>
