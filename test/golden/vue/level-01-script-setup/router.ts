import Cart from "./Cart.vue";

export const pages = [{ path: "/cart", component: Cart }];
