export function Badge({ count }) {
  return <b title={`${count} items`}>  {count > 9 ? "9+" : count}  </b>;
}
