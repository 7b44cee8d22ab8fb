import { lazy } from "react";
import { add, todos, useCart, useOrders, useSession, useUsers } from "./stores";

const Page = lazy(() => import("./Page"));
const Named = lazy(() => import("./Page").then((page) => ({ default: page.Other })));

export function App() {
  useCart.getState().flush();
  const flush = useSession((state) => state.flush);
  flush();
  useOrders().flush();
  useUsers().flush();
  todos.actions.flush();
  add();
  return <Page />;
}
