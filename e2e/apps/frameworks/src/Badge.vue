<template>
  <p class="badge">New</p>
</template>
