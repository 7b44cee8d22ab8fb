findOrder();
useCart();
