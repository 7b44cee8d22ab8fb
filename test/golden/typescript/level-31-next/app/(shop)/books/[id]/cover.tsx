export default function Cover({ id }: { id: string }) {
  return <a href={`/books/${id}`}>Cover</a>;
}
