<template><li /></template>
