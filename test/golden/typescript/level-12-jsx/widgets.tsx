import { memo, type ReactNode } from "react";

export function Button(props: { onClick(): void; children?: ReactNode }) {
  return <button type="button">{props.children}</button>;
}

export const Badge = memo(() => <span />);

export const Menu = {
  Item: () => <li />,
};

export function Item() {
  return null;
}
