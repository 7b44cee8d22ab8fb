import { type FC, useMemo, useRef, useState } from "react";
import * as widgets from "./widgets";
import { Badge, Button, Menu } from "./widgets";

class Cart {
  clear() {}
}

class History {
  clear() {}
}

function main() {}

function onClick() {}

export const Page: FC<{ cart: Cart }> = ({ cart }) => {
  const [history] = useState(new History());
  const spare = useMemo(() => new Cart(), []);
  const ref = useRef<History>(null);
  const reset = () => {
    cart.clear();
    history.clear();
    spare.clear();
    ref.current?.clear();
  };
  return (
    <main>
      <Button onClick={reset}>
        <Badge />
      </Button>
      <Menu.Item />
      <widgets.Item />
    </main>
  );
};
