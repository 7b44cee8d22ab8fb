export default function Page() { return <b />; }
export function Other() { return <i />; }
